"""Which tetrominoes a typed board shows, and which are left in the supply."""

from collections.abc import Iterator, Sequence

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.square import list_squares
from donimoes_docs.games.tetromino_road.bitboard import Squares, spots, square, squares
from donimoes_docs.games.tetromino_road.board import PIECES, SIDES, Laid
from donimoes_docs.games.tetromino_road.grid import TETROMINO_LETTERS, Grid
from donimoes_docs.games.tetromino_road.rules import TO_WIN
from donimoes_docs.games.tetromino_road.shapes import fits
from donimoes_docs.messages import listing


def _read_supply(supply: Phrase) -> str:
    """`I O T`, or `IOT`."""
    pieces = ""
    for word in supply.words():
        for index, letter in enumerate(word.text):
            at, piece = Phrase(letter, word.line, word.column + index), letter.upper()
            if piece not in list(PIECES):
                raise at.error(f"{quoted(letter)} is not {listing(PIECES, 'or')}")
            if piece in pieces:
                raise at.error(f"the {piece} is named twice, and there is only one")
            pieces += piece
    return "".join(sorted(pieces, key=PIECES.index))


def pavings(grid: Grid, supply: Phrase | None) -> dict[str, tuple[Laid, ...]]:
    """What the `D` and `L` squares could be, by the supply that goes with it.

    With no `supply` stated, that is every piece that is not on the board.
    """
    for name, letter in zip(SIDES, TETROMINO_LETTERS, strict=True):
        paved = grid.holding(letter)
        if paved.bit_count() > 4 * TO_WIN:
            raise grid.first(paved).error(f"the game ends once {name} has {TO_WIN} tetrominoes")
        if paved.bit_count() % 4:
            message = f"a tetromino has four squares, and `{letter}` is on {paved.bit_count()}"
            raise grid.first(paved).error(message)
    paved = grid.holding(TETROMINO_LETTERS)
    ways = list(_cuts(grid, paved, PIECES))
    if not ways:
        message = "the `D` and `L` squares are not whole tetrominoes, each a different piece"
        hint = f"there is one each of {listing(PIECES)}; light's S is dark's Z, and its J dark's L"
        raise grid.first(paved).error(message, hint)
    if supply:
        stated = _read_supply(supply)
        for way in ways:
            if not any(laid.piece in stated for laid in way):
                return {stated: way}
        twice = next(laid for laid in ways[0] if laid.piece in stated)
        where = list_squares(spots(twice.squares))
        raise supply.error(f"the {twice.piece} is in the supply, but also on {where}")
    return {_left_by(way): way for way in ways}


def _left_by(way: Sequence[Laid]) -> str:
    return "".join(piece for piece in PIECES if all(piece != laid.piece for laid in way))


def _cuts(grid: Grid, paved: Squares, pieces: str) -> Iterator[tuple[Laid, ...]]:
    """Each way to cut the squares into different pieces without cutting a joint."""
    if not paved:
        yield ()
        return
    first = spots(paved)[0]
    letter = grid.cells[first].text
    side = TETROMINO_LETTERS.index(letter)
    joints = [squares(joint) for joint in grid.joints]
    for piece, shape in fits(paved & grid.holding(letter), pieces, side):
        if shape & square(first) and all(joint & shape in (0, joint) for joint in joints):
            for rest in _cuts(grid, paved ^ shape, pieces.replace(piece, "")):
                yield Laid(side, piece, shape), *rest
