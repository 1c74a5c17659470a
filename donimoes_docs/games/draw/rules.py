"""The rules of Draw Dominoes, a traditional game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.engine.game.chain import Chain
from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.game import Game, Option
from donimoes_docs.engine.game.moves import DRAW, PASS, Move
from donimoes_docs.engine.game.seats import game_winner, with_seat
from donimoes_docs.engine.game.table import Table, pips_in
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, in_context, plural
from donimoes_docs.tiles import Tile, full_set

PLAYERS = (2, 3, 4)
SETS = (6, 9, 12, 15, 18)
LINES = ("line", "star", "fortress")
SCORINGS = ("block", "fives")

Hands = Sequence[Sequence[Tile]]


@dataclass(frozen=True)
class DrawTable(Table[Tile]):
    """`lacks` are the numbers that each seat has shown it does not hold, by drawing or passing.

    `star` is the first double of the `star` game.
    """

    opener: int
    opens_highest: bool
    lacks: tuple[frozenset[int], ...]
    chain: Chain = Chain()  # noqa: RUF009
    star: Tile | None = None
    passes: int = 0

    @property
    def unfinished_star(self) -> Tile | None:
        return self.star if self.star in self.chain.room else None

    @property
    def hosts(self) -> list[Tile]:
        """Where a tile may be played now."""
        return [star] if (star := self.unfinished_star) else list(self.chain.room)

    @property
    def open_numbers(self) -> frozenset[int]:
        return frozenset(number for host in self.hosts for number in self.chain.room[host])

    def can_play(self, hand: Sequence[Tile]) -> bool:
        numbers = self.open_numbers
        return any(tile.low in numbers or tile.high in numbers for tile in hand)


class End(NamedTuple):
    """A number that counts: one half of a tile, or both halves of a double."""

    tile: Tile
    number: int

    @property
    def pips(self) -> int:
        return self.tile.pips if self.tile.is_double else self.number


class Rules(Game[DrawTable]):
    LABELS: ClassVar = {
        "line": in_context("Draw", "line"),
        "star": in_context("Draw", "star"),
        "fortress": in_context("Draw", "fortress"),
        "block": in_context("Draw", "block"),
        "fives": in_context("Draw", "fives"),
        "no-draw": in_context("Draw", "no drawing"),
    }
    players = Option(2, Message("How many seats."), PLAYERS)
    set = Option(6, Message("The highest double in the set."), SETS)
    line = Option("line", Message("Which doubles take four tiles: none, the first or all."), LINES)
    scoring = Option("block", Message("Pips left at the end, or All Fives."), SCORINGS)
    no_draw = Option(False, Message("The Block game: pass instead of drawing."))
    target = Option(100, Message("The total to exceed."), (100, 150, 200, 250))
    style = Option("classic", "How tiles look in the terminal.", STYLES, on_page=False)

    def deal(self, dealer: Dealer[DrawTable]) -> DrawTable:
        hands, boneyard = dealer.deal(full_set(self.set), hand_size(self.players))
        if dealer.is_first_hand:
            opener, _ = opening(hands)
        else:
            opener = dealer.first(hand_winner(dealer.earlier[-1].hands) if dealer.earlier else None)
        points, lacks = (0,) * self.players, (frozenset[int](),) * self.players
        return DrawTable(hands, boneyard, opener, points, opener, dealer.is_first_hand, lacks)

    def moves(self, table: DrawTable) -> Sequence[Move]:
        return self._plays(table) or [DRAW if self._can_draw(table) else PASS]

    def play(self, table: DrawTable, move: Move) -> DrawTable | Refusal:
        match move:
            case (Tile() as tile,):
                after = self._join(table, tile, None)
            case (Tile() as tile, "on", Tile() as host):
                after = self._join(table, tile, host)
            case _:
                after = self._draw_or_pass(table, move)
        if isinstance(after, Refusal) or not self.is_over(after):
            return after
        ending = Ending.of(after.hands)
        return after.scoring(ending.winner, ending.score(self.scoring)).ended()

    def winners(self, totals: Sequence[int], hands: Sequence[DrawTable]) -> Sequence[int]:
        # To reach the target is not enough.
        return game_winner(totals, self.target + 1)

    def is_over(self, table: DrawTable) -> bool:
        """A seat is out, or nobody can play or draw."""
        if not all(table.hands):
            return True
        return not self._can_draw(table) and not any(map(table.can_play, table.hands))

    def ends(self, table: DrawTable) -> list[End]:
        """Each uncovered half, and each double that has yet to take a second tile."""
        ends = []
        for tile, numbers in table.chain.room.items():
            if not tile.is_double:
                ends += [End(tile, number) for number in numbers]
            elif self._joins(table, tile) - len(numbers) < 2:
                ends.append(End(tile, tile.low))
        return ends

    def count(self, table: DrawTable) -> int:
        return sum(end.pips for end in self.ends(table))

    def _plays(self, table: DrawTable) -> list[Move]:
        if table.opens_highest and not table.chain.links:
            return [Move(opening([table.hand])[1])]
        return table.chain.plays(table.hand, table.hosts)

    def _can_draw(self, table: DrawTable) -> bool:
        return bool(table.boneyard) and not self.no_draw

    def _joins(self, table: DrawTable, double: Tile) -> int:
        return 4 if self.line == "fortress" or double == table.star else 2

    def _join(self, table: DrawTable, tile: Tile, host: Tile | None) -> DrawTable | Refusal:
        after = table.without(tile)
        if isinstance(after, Refusal):
            return after
        if not table.chain.links and Move(tile) not in self._plays(table):
            _, highest = opening([table.hand])
            return Refusal(
                Message(
                    "the first hand must open with the highest double, the {tile}", tile=highest
                )
                if highest.is_double
                else Message(
                    "the first hand must open with the highest tile, the {tile}", tile=highest
                )
            )
        if (star := table.unfinished_star) and host != star and host in (None, *table.chain.tiles):
            return Refusal(
                plural(
                    "the {star} needs {count} more tile before anything is played elsewhere",
                    "the {star} needs {count} more tiles before anything is played elsewhere",
                    len(table.chain.room[star]),
                    star=star,
                )
            )
        if self.line == "star" and tile.is_double and not table.star:
            after = after.but(star=tile)
        chain = table.chain.add(tile, host, self._joins(after, tile))
        if isinstance(chain, Refusal):
            return chain
        after = after.but(chain=chain)
        if self.scoring == "fives":
            after = after.scoring(table.seat, fives_in(self.count(after)))
        return after.next_turn()

    def _draw_or_pass(self, table: DrawTable, move: Move) -> DrawTable | Refusal:
        if plays := self._plays(table):
            return Refusal(
                Message("you may not draw while you can play, as with `{play}`", play=str(plays[0]))
                if move == DRAW
                else Message(
                    "you may not pass while you can play, as with `{play}`", play=str(plays[0])
                )
            )
        seat, lacks = table.seat, table.open_numbers
        if move == PASS:
            if self._can_draw(table):
                return Refusal(Message("you must `draw` while the boneyard has tiles"))
            lacks_now = with_seat(table.lacks, seat, table.lacks[seat - 1] | lacks)
            return table.but(passes=table.passes + 1, lacks=lacks_now).next_turn()
        if self.no_draw:
            return Refusal(Message("the Block game has no drawing, so you must `pass`"))
        if not table.boneyard:
            return Refusal(Message("the boneyard is empty, so you must `pass`"))
        table = table.drawing()
        while table.boneyard and lacks.isdisjoint(table.hand[-1]):
            table = table.drawing()
        return table.but(lacks=with_seat(table.lacks, seat, lacks))


def hand_size(players: int) -> int:
    return 7 if players == 2 else 5


def opening(hands: Hands) -> tuple[int, Tile]:
    """The seat that opens the first hand, and the tile that it must play."""
    held = [(seat, tile) for seat, hand in enumerate(hands, 1) for tile in hand]
    return max(held, key=lambda item: (item[1].is_double, item[1].high, item[1].low))


def fives_in(count: int) -> int:
    """What a play scores in All Fives when it leaves the ends at `count`."""
    return count if count % 5 == 0 else 0


def lightness(tile: Tile) -> tuple[int, int]:
    """No two tiles are equally light, so a hand always has one winner."""
    return tile.pips, tile.high


def hand_winner(hands: Hands) -> int:
    """A seat that is out beats even one that holds only the double blank."""
    ranks = [(pips_in(hand), sorted(map(lightness, hand))[:1]) for hand in hands]
    return ranks.index(min(ranks)) + 1


class Ending(NamedTuple):
    """The pips left at the end of a hand, by seat."""

    pips: tuple[int, ...]
    winner: int

    @classmethod
    def of(cls, hands: Hands) -> "Ending":
        return cls(tuple(map(pips_in, hands)), hand_winner(hands))

    @property
    def opponents_pips(self) -> list[int]:
        return [pips for seat, pips in enumerate(self.pips, 1) if seat != self.winner]

    @property
    def difference(self) -> int:
        return sum(self.opponents_pips) - self.pips[self.winner - 1]

    @property
    def rounded(self) -> int:
        return (self.difference + 2) // 5 * 5

    def score(self, scoring: str) -> int:
        return self.rounded // 5 if scoring == "fives" else self.difference
