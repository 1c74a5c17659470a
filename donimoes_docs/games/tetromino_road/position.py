"""Read the board of an example block, and refuse one that the rules cannot lead to."""

from collections import Counter
from collections.abc import Iterator, Sequence

from donimoes_docs.diagnostics import Fault
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.square import Square, list_squares
from donimoes_docs.games.tetromino_road.bitboard import (
    EVERYWHERE,
    are_joined,
    first_parted,
    spots,
    squares,
)
from donimoes_docs.games.tetromino_road.board import DARK, LIGHT, SIDES, TOKENS, Board
from donimoes_docs.games.tetromino_road.grid import (
    DIGITS,
    TETROMINO_LETTERS,
    TOKEN_LETTERS,
    Grid,
    Joint,
    refuse,
)
from donimoes_docs.games.tetromino_road.paving import pavings
from donimoes_docs.games.tetromino_road.sums import broken_sums, walled_in
from donimoes_docs.tiles import Tile


def read_boards(lines: Sequence[Phrase], supply: Phrase | None) -> list[Board]:
    """One board, or several if its tetrominoes touch and could be different pieces."""
    grid = Grid(lines)
    refuse([*_joint_faults(grid), *_token_faults(grid)])
    covered = grid.holding(DIGITS)
    dominoes = tuple(joint for joint in grid.joints if squares(joint) & covered)
    numbers = {spot: int(grid.cells[spot].text) for spot in spots(covered)}
    refuse(list(_domino_faults(grid, dominoes, numbers)))
    board = Board(
        numbers,
        dominoes,
        covered,
        markers=grid.holding("#"),
        tokens=(grid.holding(TOKEN_LETTERS[DARK]), grid.holding(TOKEN_LETTERS[LIGHT])),
        paved=grid.holding(TETROMINO_LETTERS),
    )
    ways = pavings(grid, supply).items()
    return [board._replace(tetrominoes=laid, supply=left) for left, laid in ways]


def _joint_faults(grid: Grid) -> Iterator[Fault]:
    kinds = [grid.holding(letters) for letters in (DIGITS, *TETROMINO_LETTERS)]
    for joint, mark in grid.joints.items():
        if all(squares(joint) & ~kind for kind in kinds):
            what = "two numbers, nor two squares of one tetromino"
            yield mark.fault(f"`{mark.text}` joins {list_squares(joint)}, which are not {what}")
    joined = Counter(spot for joint in grid.joints for spot in joint)
    for spot in spots(kinds[0]):
        mark = grid.cells[spot]
        if not joined[spot]:
            hint = "join it to its other half with `|` or `-`"
            yield mark.fault(f"the {mark.text} on {spot} is in no domino", hint)
        elif joined[spot] > 1:
            yield mark.fault(f"the {mark.text} on {spot} is in more than one domino")


def _token_faults(grid: Grid) -> Iterator[Fault]:
    for name, letter in zip(SIDES, TOKEN_LETTERS, strict=True):
        tokens = spots(grid.holding(letter))
        if len(tokens) > TOKENS:
            message = f"{name} has {TOKENS} tokens, and the board shows {len(tokens)}"
            yield grid.cells[tokens[TOKENS]].fault(message)


def _domino_faults(
    grid: Grid, dominoes: Sequence[Joint], numbers: dict[Square, int]
) -> Iterator[Fault]:
    seen: dict[Tile, Square] = {}
    for one, other in dominoes:
        tile = Tile.of(numbers[one], numbers[other])
        if seen.setdefault(tile, one) != one:
            message = f"the {tile} is used twice, on {seen[tile]} and {one}, and a set has only one"
            yield grid.cells[one].fault(message)
    covered = squares(numbers)
    for broken in broken_sums(numbers, walled_in(covered)):
        yield grid.cells[broken.spot].fault(f"this position is impossible: {broken.complaint}")
    free = EVERYWHERE ^ covered
    if not are_joined(free, free):
        start, end = first_parted(free, free)
        message = f"this position is impossible: the dominoes cut {start} off from {end}"
        yield grid.first(covered).fault(message, "squares without dominoes must stay in one group")
