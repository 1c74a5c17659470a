"""The dealer of a record, who leaves nothing to chance: the block says how everything fell."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Any, overload

from donimoes_docs.diagnostics import counted, quoted, suggest
from donimoes_docs.diagram.model import PLAIN, Diagram, Place
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.board import Board, LaidTile
from donimoes_docs.engine.game.dealer import Deal, Dealer
from donimoes_docs.engine.game.game import AnyTable
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.game.table import Held, Pile
from donimoes_docs.tiles import HIGHEST_NUMBER, Tile


class RecordDealer(Dealer[Any]):
    """`asked` are the keys that the game has wanted."""

    def __init__(self, players: int, rng: Random, block: Block) -> None:
        super().__init__(players, rng)
        self._block = block
        self.asked: set[str] = set()
        self._numbers: list[int] = []
        # What lies in the boneyard under the tiles that the record lists.
        self.unlisted: list[object] = []

    @property
    def highest(self) -> int:
        """The top number of the game's set."""
        return max(self._numbers, default=HIGHEST_NUMBER)

    @property
    def is_first_hand(self) -> bool:
        return not self._block.get("first")

    def first(self, seat: int | None = None) -> int:
        self.asked.add("first")
        return self._block.read("first", lambda stated: stated.number(1, self.players), seat or 1)

    def lot(self) -> int:
        return self.first()

    def deal(
        self,
        tiles: Sequence[Held],
        size: int,
        *,
        seats: int | None = None,
        whole: bool = False,
        weights: Sequence[int] | None = None,
        supply: int = 0,
    ) -> Deal[Held]:
        self.asked |= {"hands", "boneyard"} if size else {"boneyard"}
        self._learn_set(tiles)
        left, seats = None if weights else Counter(tiles), seats or self.players
        hands = self._hands(tiles, left, seats, size, whole) if size else ((),) * seats
        drawn = [_take(word, tiles, left) for word in self._block.words("boneyard")]
        self.unlisted = [*left.elements()] if left else []
        unseen = supply if left is None else left.total()
        return hands, Pile(_Written(self._block, "boneyard", drawn, len(drawn) + unseen))

    def _hands(
        self, tiles: Sequence[Held], left: Counter[Held] | None, seats: int, size: int, whole: bool
    ) -> tuple[tuple[Held, ...], ...]:
        stated = self._block.need("hands")
        typed = stated.split("/")
        if not len(typed) == stated.text.count("/") + 1 == seats:
            raise stated.error(f"the game deals {counted(seats, 'hand')}", "put `/` between hands")
        hands = tuple(tuple(_take(word, tiles, left) for word in hand.words()) for hand in typed)
        for seat, (hand, phrase) in enumerate(zip(hands, typed, strict=True), 1):
            if not hand or (whole and len(hand) != size):
                message = f"each seat is dealt {size}, but seat {seat} has {len(hand)}"
                raise phrase.error(message)
        return hands

    def _tiling(
        self, board: Board[Any], tiles: Sequence[Tile], squares: list[Square]
    ) -> list[LaidTile]:
        self._learn_set(tiles)
        if not (lines := self._block.board):
            hint = "draw its tiles as a diagram, between the keys and the moves"
            raise Phrase("", 1).error("this game deals onto a board, and the record has none", hint)
        corner = Square(squares[0].row, min(square.column for square in squares))
        dealt, left = _read_tiles(self._block, corner), Counter(tiles)
        for laid in dealt:
            line = lines[2 * (laid.squares[0].row - corner.row)]
            _take(line._replace(text=str(laid.tile)), tiles, left)
        covered = {square for laid in dealt for square in laid.squares}
        if odd := sorted(covered.symmetric_difference(squares)):
            fault = "leaves {} bare" if odd[0] in squares else "has a tile on {}, where none goes"
            hint = f"the deal covers {len(squares)} squares, and the diagram starts at {corner}"
            raise lines[0].error(f"the diagram {fault.format(odd[0])}", hint)
        return dealt

    def _learn_set(self, tiles: Sequence[object]) -> None:
        self._numbers += [tile.high for tile in tiles if isinstance(tile, Tile)]

    def choose(self, key: str, choices: Sequence[Held], usual: Held | None = None) -> Held:
        self.asked.add(key)
        if usual is not None and not self._block.get(key):
            return usual
        return _take(self._block.need(key), choices, None)

    def tosses(self, key: str, sides: Sequence[Held], most: int) -> Pile[Held]:
        self.asked.add(key)
        fallen = [_take(word, sides, None) for word in self._block.words(key)]
        return Pile(_Written(self._block, key, fallen, len(fallen) + most))

    def finish(self, table: AnyTable) -> None:
        """A key that the game never asked for must not pass unchecked."""
        for key in "hands", "boneyard":
            if key not in self.asked and (stated := self._block.get(key)):
                how = (
                    "deals no hands" if "boneyard" in self.asked else "does not call `dealer.deal`"
                )
                raise stated.error(f"this game {how}, so it has no `{key}`")
        if self._block.board and "board" not in self.settled:
            hint = "this game deals no tiles onto a board, so its record has no diagram"
            raise self._block.board[0].error("expected a line like `key: value`", hint)
        stated = self._block.get("first")
        if stated and "first" not in self.asked and stated.number() != table.turn:
            raise stated.error(f"in this game, seat {table.turn} starts")


def _read_tiles(block: Block, corner: Square) -> list[LaidTile]:
    """Those of a diagram whose top left is on that square. Anything else would go unchecked."""
    for line in takewhile(lambda line: line.text.strip() != "---", block.board):
        if ":" in line.text:
            raise line.error("keys come before the diagram")
    diagram = block.diagram()
    faces = {at: face for at, face in diagram.cells if isinstance(face, int)}
    joints = [joint for joint in diagram.joints if joint.sign == PLAIN]
    bare = Diagram(diagram.columns, diagram.lines, diagram.cells, tuple(joints))
    is_whole = len(faces) == len(diagram.cells) == 2 * len(joints) > 0
    if diagram != bare or not is_whole or len({(x % 2, y % 2) for x, y in faces}) > 1:
        hint = "show every tile face up, and leave out whatever the game puts on the board itself"
        message = "the diagram of a deal has whole tiles, and nothing else"
        raise block.board[0].error(message, hint)
    left, top = min(x for x, _ in faces), max(y for _, y in faces)

    def square(at: Place) -> Square:
        return Square(corner.row + (top - at[1]) // 2, corner.column + (at[0] - left) // 2)

    return sorted(LaidTile((square(a), square(b)), (faces[a], faces[b])) for a, b, _ in joints)


def _take(word: Phrase, choices: Sequence[Held], left: Counter[Held] | None) -> Held:
    """The choice that is typed. With `left`, there must still be one, and it is used up."""
    names = {str(choice).lower(): choice for choice in choices}
    is_tile = all(isinstance(choice, Tile) for choice in choices)
    name = str(word.tile()) if is_tile else word.text.lower()
    if name not in names:
        if is_tile:
            raise word.error(f"the {word.text} is not among the tiles that can be here")
        raise word.error(f"{quoted(word.text)} is not in this game", suggest(name, names))
    if left is not None:
        if not left[names[name]]:
            raise word.error(f"the {word.text} is used more often than the set has it")
        left[names[name]] -= 1
    return names[name]


class _Written(Sequence[Held]):
    """A pile of `size`, of which the record names only the top."""

    def __init__(self, block: Block, key: str, top: Sequence[Held], size: int) -> None:
        self._stated = block.get(key) or Phrase("", 1)
        self._key, self._top, self._size = key, top, size

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: int) -> Held: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Held]: ...
    def __getitem__(self, index: int | slice) -> Held | Sequence[Held]:
        if isinstance(index, int) and index >= self._size:
            raise IndexError(index)
        if isinstance(index, slice) or not 0 <= index < len(self._top):
            message = f"this needs more from `{self._key}` than the {len(self._top)} listed"
            raise self._stated.error(message, f"`{self._key}` lists all that is drawn, in order")
        return self._top[index]
