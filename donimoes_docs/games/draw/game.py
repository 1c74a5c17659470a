"""Draw Dominoes, a traditional game."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, NamedTuple

from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.engine.game.match import totals_of
from donimoes_docs.engine.game.seats import left_of, with_seat
from donimoes_docs.gamekit import (
    DRAW,
    PASS,
    Chain,
    Counts,
    Dealer,
    Game,
    Message,
    Move,
    Option,
    Refusal,
    Scene,
    Table,
    Tile,
    boneyard_note,
    chain_scene,
    full_set,
    game_winner,
    in_context,
    noted,
    plural,
)
from donimoes_docs.games.draw.ending import Ending, Hands

PLAYERS = (2, 3, 4)
SETS = (6, 9, 12, 15, 18)
LINES = ("line", "star", "fortress")
SCORINGS = ("block", "fives")

# What each of the greedy bot's aims is worth, in points.
_SHED_HEAVIEST_TILE = 3.0
_SHED_DOUBLE = 3.0
_KEEP_A_NUMBER = 1.0
_STAY_ABLE = 4.0
_STALL_NEXT_SEAT = 12.0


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


class Draw(Game[DrawTable]):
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
    hand_size = Option(0, Message("Tiles dealt to each seat. 0 is the usual number."), range(31))
    style = Option("classic", "How tiles look in the terminal.", STYLES, on_page=False)

    @property
    def dealt(self) -> int:
        """How many tiles each seat starts with."""
        return self.hand_size or (7 if self.players == 2 else 5)

    def refuse_options(self) -> Refusal | None:
        if self.dealt * self.players > len(full_set(self.set)):
            return Refusal(Message("the set has too few tiles for hands of that size"))
        return None

    def deal(self, dealer: Dealer[DrawTable]) -> DrawTable:
        hands, boneyard = dealer.deal(full_set(self.set), self.dealt)
        if dealer.is_first_hand:
            opener, _ = opening(hands)
        else:
            # A record of a later hand has no earlier ones, and names the seat itself.
            winner = Ending.of(dealer.earlier[-1].hands).winner if dealer.earlier else None
            opener = dealer.first(winner)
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

    def picture(self, view: DrawTable) -> Scene:
        is_counted = self.scoring == "fives" and view.chain.links
        return noted(
            chain_scene(view.chain, self.ends(view) if is_counted else ()),
            self.count_remark(view) if is_counted else "",
            boneyard_note(view),
        )

    def score_parts(self, table: DrawTable, seat: int) -> Sequence[tuple[str, int]]:
        ending = Ending.of(table.hands)
        at_the_end = ending.score(self.scoring) if seat == ending.winner else 0
        in_play = table.points[seat - 1] - at_the_end
        parts = [(Message("Fives made in play"), in_play)] if in_play else []
        if seat == ending.winner:
            why = Message("Others' pips less own: {sum}", sum=ending.difference_sum)
            if self.scoring == "fives":
                why = Message("{why}, rounded to {number}, ÷ 5", why=why, number=ending.rounded)
            parts.append((why, at_the_end))
        return parts

    def announce(self, before: DrawTable, move: Move, after: DrawTable) -> Sequence[str]:
        said = list(super().announce(before, move, after))
        if after.turn is None:
            said.append(Ending.of(after.hands).remark(self.scoring))
        return said

    def greedy(self, view: DrawTable, moves: Sequence[Move], rng: Random) -> Move:
        """Sees only its own hand, and looks one reply ahead."""
        if len(moves) < 2:
            return moves[0]
        reply, is_fives = _Reply(view, self.set), self.scoring == "fives"

        def merit(move: Move) -> float:
            tile, after = move[0], self.play(view, move)
            assert isinstance(tile, Tile) and not isinstance(after, Refusal)
            rest, numbers = after.hands[view.seat - 1], after.open_numbers
            able = sum(held.low in numbers or held.high in numbers for held in rest)
            position = (
                _SHED_HEAVIEST_TILE * tile.pips / (2 * self.set)
                + _SHED_DOUBLE * tile.is_double
                + _KEEP_A_NUMBER * len({number for held in rest for number in held})
                + _STAY_ABLE * (1 - 0.5**able)
                + _STALL_NEXT_SEAT * reply.chance_of_none(numbers)
            )
            if not is_fives:
                return position
            # The pips left at the end are worth a fifth as much.
            risk = reply.expected_points(after, self.ends(after))
            return fives_in(self.count(after)) - risk + 0.3 * position

        return max(moves, key=merit)

    def counts(self, hands: Sequence[DrawTable]) -> Counts:
        endings = [Ending.of(hand.hands) for hand in hands]
        at_the_end = sum(ending.score(self.scoring) for ending in endings)
        tallies = {
            "hands": len(hands),
            "tiles drawn from the boneyard": sum(hand.boneyard.taken for hand in hands),
            "passes": sum(hand.passes for hand in hands),
            "points in play": sum(totals_of(hands)) - at_the_end,
            "points at the end of a hand": at_the_end,
        }
        by_opener = [e.winner == hand.opener for e, hand in zip(endings, hands, strict=True)]
        winners = self.winners(totals_of(hands), hands)
        rates = {
            "blocked hands": (sum(all(hand.hands) for hand in hands), len(hands)),
            "hands won by the opener": (sum(by_opener), len(hands)),
            "games won by the first opener": (int(hands[0].opener in winners), 1),
        }
        return Counts(tallies, rates)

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

    def end_sum(self, table: DrawTable) -> str:
        """`5 + 5 + 2 = 12`, with both halves of a double."""
        halves = [
            str(end.number) for end in self.ends(table) for _ in range(1 + end.tile.is_double)
        ]
        count = self.count(table)
        return f"{' + '.join(halves)} = {count}" if len(halves) > 1 else str(count)

    def count_remark(self, table: DrawTable) -> Message:
        return Message("The ringed ends count {sum}.", sum=self.end_sum(table))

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


def opening(hands: Hands) -> tuple[int, Tile]:
    """The seat that opens the first hand, and the tile that it must play."""
    held = [(seat, tile) for seat, hand in enumerate(hands, 1) for tile in hand]
    return max(held, key=lambda item: (item[1].is_double, item[1].high, item[1].low))


def fives_in(count: int) -> int:
    """What a play scores in All Fives when it leaves the ends at `count`."""
    return count if count % 5 == 0 else 0


class _Reply:
    """What the next seat may hold: any unseen tile, but for numbers that it has shown it lacks."""

    def __init__(self, view: DrawTable, highest: int) -> None:
        seat = left_of(view.seat, len(view.hands))
        seen = {*view.hand, *view.chain.tiles}
        numbers = [n for n in range(highest + 1) if n not in view.lacks[seat - 1]]
        self._partners = {
            one: {other for other in numbers if (min(one, other), max(one, other)) not in seen}
            for one in numbers
        }
        possible = self._tiles_with(frozenset(numbers))
        self._holds_each = min(1.0, len(view.hands[seat - 1]) / max(1, possible))

    def _tiles_with(self, numbers: frozenset[int]) -> int:
        return sum(
            other >= one or other not in numbers
            for one in numbers
            for other in self._partners.get(one, ())
        )

    def chance_of_none(self, numbers: frozenset[int]) -> float:
        return (1 - self._holds_each) ** self._tiles_with(numbers)

    def expected_points(self, table: DrawTable, counted: Sequence[End]) -> float:
        """Its best All Fives score in reply, by a quick count that takes each end alone."""
        ends = {(end.tile, end.number): end.pips for end in counted}
        count = sum(ends.values())
        best: dict[Tile, int] = {}
        for host in table.hosts:
            for number in set(table.chain.room[host]):
                rest = count - ends.get((host, number), 0)
                for other in self._partners.get(number, ()):
                    after = rest + other * (2 if other == number else 1)
                    if points := fives_in(after):
                        tile = Tile.of(number, other)
                        best[tile] = max(points, best.get(tile, 0))
        expected, lacks_better = 0.0, 1.0
        for points in sorted(best.values(), reverse=True):
            expected += points * self._holds_each * lacks_better
            lacks_better *= 1 - self._holds_each
        return expected
