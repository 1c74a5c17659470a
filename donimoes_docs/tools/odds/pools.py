"""The pools that a tile is drawn from: whole sets, stand-ins for dice, and lists of tiles."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from donimoes_docs.diagnostics import did_you_mean, nearest, quoted
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.messages import Message, plural
from donimoes_docs.tiles import HIGHEST_NUMBER, Tile, TileName, full_set, tile_name

DEFAULT_POOL = "double-6"
# The three challenges of a plea to a god, as events of the `petition` pool.
CHALLENGES = {Message("Teeth"): "not double", Message("Jaws"): "double", Message("Eyes"): "tile 00"}

_DICE = tuple(f"d{sides}{blank}" for sides in range(6, 13) for blank in ("", "+0"))
_SET_SIZES = {"six": 6, "nine": 9, "twelve": 12, "fifteen": 15, "eighteen": 18}
_CHOICES = "a pool is `double-N`, `d6` to `d12`, `d8+0`, `d28`, `2d6`, `petition` or some tiles"


class Draw(NamedTuple):
    """One of a pool's equally likely results. `total` is the pips, except in `d28`."""

    first: int
    second: int
    total: int

    @property
    def tile(self) -> Tile:
        return Tile.of(self.first, self.second)

    @property
    def name(self) -> TileName:
        return tile_name(self.first, self.second)

    def __str__(self) -> str:
        return str(self.name)


@dataclass(frozen=True)
class Pool:
    """`highest` is the top number of the set that the pool's tiles come from."""

    name: str
    draws: tuple[Draw, ...]
    highest: int = 6

    @property
    def is_dice(self) -> bool:
        return self.name == "2d6"

    @property
    def is_renumbered(self) -> bool:
        return self.name == "d28"

    @property
    def is_petition(self) -> bool:
        return self.name == "petition"

    def counted(self, count: int) -> Message:
        if self.is_dice:
            return plural("{count} throw", "{count} throws", count)
        return plural("{count} tile", "{count} tiles", count)

    @property
    def size(self) -> Message:
        return self.counted(len(self.draws))

    @property
    def totals(self) -> dict[int, int]:
        """How many draws make each total from the lowest to the highest, with 0 for a gap."""
        counts = Counter(draw.total for draw in self.draws)
        return {total: counts[total] for total in range(min(counts), max(counts) + 1)}

    @property
    def die(self) -> tuple[int, int] | None:
        """The lowest and highest face of the fair die that the totals stand in for, if any."""
        totals = self.totals
        return (min(totals), max(totals)) if len(set(totals.values())) == 1 else None


def read_pool(phrase: Phrase) -> Pool:
    name = re.sub(r" ?\+ ?", "+", " ".join(phrase.text.lower().split()))
    if whole_set := re.fullmatch(rf"double[-–−\s]*([0-9]+|{'|'.join(_SET_SIZES)})", name):
        size = phrase._replace(text=str(_SET_SIZES.get(whole_set[1], whole_set[1])))
        highest = size.number(0, HIGHEST_NUMBER)
        return Pool(
            Message("double-{highest}", highest=highest), _draws(full_set(highest)), highest
        )
    if name in _DICE:
        sides, _, blank = name[1:].partition("+")
        totals = range(0 if blank else 1, int(sides) + 1)
        return Pool(name, _draws(Tile(max(0, total - 6), min(total, 6)) for total in totals))
    if name == "d28":
        return Pool(name, tuple(Draw(*tile, n) for n, tile in enumerate(full_set(6), 1)))
    if name == "2d6":
        return Pool(name, tuple(Draw(a, b, a + b) for a in range(1, 7) for b in range(1, 7)))
    if name == "petition":
        return Pool(name, _draws([*full_set(6)[:6], Tile(1, 1)]))
    return _read_list(phrase)


def _read_list(phrase: Phrase) -> Pool:
    words = phrase.words()
    if not words:
        raise phrase.error("a pool needs at least one tile", _CHOICES)
    if any(letter.isalpha() for letter in words[0].text):
        near = nearest(phrase.text, (DEFAULT_POOL, "petition"))
        hint = did_you_mean(near, phrase.text) if near else _CHOICES
        raise phrase.error(f"{quoted(phrase.text)} is not a pool", hint)
    used: set[Tile] = set()
    draws = _draws(word.tile(used=used) for word in words)
    return Pool(" ".join(map(str, draws)), draws, HIGHEST_NUMBER)


def _draws(tiles: Iterable[Tile]) -> tuple[Draw, ...]:
    return tuple(Draw(tile.low, tile.high, tile.pips) for tile in tiles)
