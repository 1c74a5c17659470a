"""The dealer of a record, who leaves nothing to chance: the block says how everything fell."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, Generic, overload

from donimoes_docs.diagnostics import counted, quoted, suggest
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.dealer import Deal, Dealer
from donimoes_docs.engine.game.game import AnyTable
from donimoes_docs.engine.game.table import Held, Pile
from donimoes_docs.tiles import HIGHEST_NUMBER, Tile


class RecordDealer(Dealer[Any]):
    """`asked` are the keys that the game has wanted, and `highest` is the top number of its set."""

    def __init__(self, players: int, rng: Random, block: Block) -> None:
        super().__init__(players, rng)
        self._block = block
        self.asked: set[str] = set()
        self.highest = HIGHEST_NUMBER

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
        self.asked.add("hands")
        self.highest = max((t.high for t in tiles if isinstance(t, Tile)), default=self.highest)
        stated, seats = self._block.need("hands"), seats or self.players
        left = None if weights else Counter(tiles)
        typed = stated.split("/")
        if not len(typed) == stated.text.count("/") + 1 == seats:
            raise stated.error(f"the game deals {counted(seats, 'hand')}", "put `/` between hands")
        hands = tuple(tuple(_take(word, tiles, left) for word in hand.words()) for hand in typed)
        for seat, (hand, phrase) in enumerate(zip(hands, typed, strict=True), 1):
            if not hand or (whole and len(hand) != size):
                message = f"each seat is dealt {size}, but seat {seat} has {len(hand)}"
                raise phrase.error(message)
        words = self._block.read("boneyard", Phrase.words, list[Phrase]())
        drawn = [_take(word, tiles, left) for word in words]
        unseen = supply if left is None else left.total()
        return hands, Pile(_Written("boneyard", drawn, len(drawn) + unseen))

    def choose(self, key: str, choices: Sequence[Held], usual: Held | None = None) -> Held:
        self.asked.add(key)
        if usual is not None and not self._block.get(key):
            return usual
        return _take(self._block.need(key), choices, None)

    def tosses(self, key: str, sides: Sequence[Held], most: int) -> Pile[Held]:
        self.asked.add(key)
        fallen = [
            _take(word, sides, None) for word in self._block.read(key, Phrase.words, list[Phrase]())
        ]
        return Pile(_Written(key, fallen, len(fallen) + most))

    def finish(self, table: AnyTable) -> None:
        """A key that the game never asked for must not pass unchecked."""
        for key in ("hands", "boneyard") if "hands" not in self.asked else ():
            if stated := self._block.get(key):
                raise stated.error(f"this game does not call `dealer.deal`, so it has no `{key}`")
        stated = self._block.get("first")
        if stated and "first" not in self.asked and stated.number() != table.turn:
            raise stated.error(f"in this game, seat {table.turn} starts")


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


class _Written(Sequence[Held], Generic[Held]):
    """A pile of `size`, of which the record names only the top."""

    def __init__(self, key: str, top: Sequence[Held], size: int) -> None:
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
            raise Phrase("", 1).error(message, f"`{self._key}` lists all that is drawn, in order")
        return self._top[index]
