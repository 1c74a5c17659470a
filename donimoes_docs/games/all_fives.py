"""All Fives with the sniff, a traditional game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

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
    listing,
    noted,
    pips_in,
)

TARGET = 200
# The last words of a move: how the sniff lies, and where a tile joins it.
ACROSS, IN_LINE, END, SIDE = "across", "in line", "end", "side"


@dataclass(frozen=True)
class FivesTable(Table[Tile]):
    """`at_ends` are the tiles that join the sniff at its ends."""

    chain: Chain = Chain()  # noqa: RUF009
    sniff: Tile | None = None
    at_ends: tuple[Tile, ...] = ()

    def free(self, way: str) -> int:
        """How many of the sniff's ends, or sides, have no tile."""
        if not self.sniff:
            return 0
        ends = 2 - len(self.at_ends)
        return ends if way == END else len(self.chain.room.get(self.sniff, ())) - ends

    def ends(self) -> Iterator[tuple[Tile, int]]:
        """Each half that counts, as its tile and its number."""
        for tile, numbers in self.chain.room.items():
            if tile.is_double:
                numbers = (tile.low,) * (self.free(END) if tile == self.sniff else 2)
            yield from ((tile, number) for number in numbers)

    @property
    def count(self) -> int:
        """The sum of the `ends`, without listing them: bots ask for it all the time."""
        room, sniff, count = self.chain.room, self.sniff, 0
        for (low, high), numbers in room.items():
            count += 2 * low if low == high else sum(numbers)
        return count - sniff.low * len(self.at_ends) if sniff and sniff in room else count

    @property
    def fives(self) -> int:
        """What the last tile scored."""
        count = self.count
        return 0 if count % 5 else count


class AllFives(Game[FivesTable]):
    NOTATION = (
        *("TILE", "TILE on TILE", "TILE on TILE end|side|across", "TILE on TILE in line"),
        *("TILE end|side|across", "TILE in line", "draw", "pass"),
    )
    players = Option(2, Message("How many seats."), (2, 3, 4))
    hand_size = Option(0, Message("Tiles dealt to each seat. 0 is the usual number."), range(15))

    def refuse_options(self) -> Refusal | None:
        if self.hand_size * self.players > len(full_set(6)):
            return Refusal(Message("the set has too few tiles for hands of that size"))
        return None

    def deal(self, dealer: Dealer[FivesTable]) -> FivesTable:
        size = self.hand_size or (7 if self.players == 2 else 5)
        hands, boneyard = dealer.deal(full_set(6), size)
        return FivesTable(hands, boneyard, dealer.first(), (0,) * self.players)

    def moves(self, table: FivesTable) -> Sequence[Move]:
        plays = list(_plays(table))
        return [*plays, DRAW] if table.boneyard else plays or [PASS]

    def meanings(self, table: FivesTable, move: Move) -> Sequence[Move]:
        """The host may be left out if only one fits, and the sniff lies across unless told."""
        tile, host, way = _parts(move)
        fits = [play for play in _plays(table) if play[0] == tile and host in (None, *play[2:3])]
        if len({play[:3] for play in fits}) > 1:
            return fits
        ways = [way] if way else ["", ACROSS, END, SIDE]
        return [play for play in fits if _parts(play)[2] in ways]

    def play(self, table: FivesTable, move: Move) -> FivesTable | Refusal:
        if move == PASS:
            if table.boneyard:
                return Refusal(Message("you may not pass while the boneyard has tiles"))
            if play := str(next(_plays(table), "")):
                why = Message("you may not pass while you can play, as with `{play}`", play=play)
                return Refusal(why)
            return table.next_turn()
        if move == DRAW and not table.boneyard:
            return Refusal(Message("the boneyard is empty"))
        after = table.drawing() if move == DRAW else _join(table, move)
        if isinstance(after, Refusal) or not _is_over(after):
            return after
        for seat, points in enumerate(end_scores(after.hands), 1):
            after = after.scoring(seat, points)
        return after.ended()

    def winners(self, totals: Sequence[int], hands: Sequence[FivesTable]) -> Sequence[int]:
        return game_winner(totals, TARGET + 1)

    def picture(self, view: FivesTable) -> Scene:
        ends = list(view.ends())
        working = " + ".join(str(number) for _, number in ends) + f" = {view.count}"
        scene = chain_scene(view.chain, ends, spinner=view.sniff, at_ends=view.at_ends)
        if ends:
            scene = noted(scene, Message("The ringed ends count {sum}.", sum=working))
        if view.sniff:
            room = Message(
                "The {tile} is the sniff. Free ends: {ends}. Free sides: {sides}.",
                tile=view.sniff,
                ends=view.free(END),
                sides=view.free(SIDE),
            )
            scene = noted(scene, room)
        return noted(scene, boneyard_note(view))

    def score_parts(self, table: FivesTable, seat: int) -> Sequence[tuple[str, int]]:
        at_the_end, pips = end_scores(table.hands)[seat - 1], list(map(pips_in, table.hands))
        in_play = table.points[seat - 1] - at_the_end
        parts = [(Message("Fives made in play"), in_play)] if in_play else []
        if at_the_end:
            more = listing(each - min(pips) for each in pips if each > min(pips))
            why = Message("Others' extra pips ({pips}), to the nearest five", pips=more)
            parts.append((why, at_the_end))
        return parts

    def announce(self, before: FivesTable, move: Move, after: FivesTable) -> Sequence[str]:
        said = list(super().announce(before, move, after))
        if after.turn is None:
            pips = listing(map(pips_in, after.hands))
            is_blocked = all(after.hands)
            said.append(
                Message("Nobody can play.")
                if is_blocked
                else Message("Seat {seat} is out.", to_you="You are out.", seat=before.seat)
            )
            said.append(Message("The pips left, by seat: {pips}.", pips=pips))
        return said

    def greedy(self, view: FivesTable, moves: Sequence[Move], rng: Random) -> Move:
        """Scores all it can, or else keeps a play for next turn and sheds a heavy tile."""

        def merit(move: Move) -> tuple[int, bool, int, float]:
            after = _join(view, move)
            assert not isinstance(after, Refusal), "a listed move is legal"
            kept = after.hands[view.seat - 1]
            points, can_play = after.points[view.seat - 1], bool(after.chain.plays(kept))
            return points, can_play, -pips_in(kept), rng.random()

        plays = [move for move in moves if move not in (DRAW, PASS)]
        return max(plays, key=merit) if len(plays) > 1 else moves[0]

    def counts(self, hands: Sequence[FivesTable]) -> Counts:
        at_the_end = sum(sum(end_scores(hand.hands)) for hand in hands)
        tallies = {
            "hands": len(hands),
            "tiles drawn from the boneyard": sum(hand.boneyard.taken for hand in hands),
            "points in play": sum(sum(hand.points) for hand in hands) - at_the_end,
            "points at the end of a hand": at_the_end,
        }
        sniffs = [(h.at_ends, dict(h.chain.links)[h.sniff]) for h in hands if h.sniff]
        in_line = [host in at_ends for at_ends, host in sniffs if host]
        rates = {
            "blocked hands": (sum(all(hand.hands) for hand in hands), len(hands)),
            "hands opened by the sniff": (len(sniffs) - len(in_line), len(hands)),
            "later sniffs laid in line": (sum(in_line), len(in_line)),
        }
        return Counts(tallies, rates)


def _parts(move: Move) -> tuple[Tile | None, Tile | None, str]:
    """The tile, its host and the words after them."""
    tile, host, *_ = *(word for word in move if isinstance(word, Tile)), None, None
    return tile, host, " ".join(map(str, move[3 if host else 1 :]))


def _plays(table: FivesTable) -> Iterator[Move]:
    for play in table.chain.plays(table.hand):
        match play:
            case (Tile() as tile, "on", _) if tile.is_double and not table.sniff:
                yield from (Move(*play, *way.split()) for way in (ACROSS, IN_LINE))
            case (_, "on", Tile() as host) if host == table.sniff:
                yield from (Move(*play, way) for way in (END, SIDE) if table.free(way))
            case _:
                yield play


def _join(table: FivesTable, move: Move) -> FivesTable | Refusal:
    tile, host, way = _parts(move)
    assert tile, "any other move is a draw or a pass"
    after, sniff = table.without(tile), table.sniff
    if isinstance(after, Refusal):
        return after
    is_first_double = tile.is_double and not sniff
    if way in (ACROSS, IN_LINE) and not (is_first_double and table.chain.links):
        return Refusal(Message("only a sniff that joins another tile takes `{words}`", words=way))
    if way in (END, SIDE):
        if not sniff or host not in (None, sniff):
            return Refusal(Message("only a play on the sniff takes `{words}`", words=way))
        host = sniff
        if not table.free(way):
            return Refusal(
                Message("both ends of the sniff, the {tile}, are covered", tile=host)
                if way == END
                else Message("both sides of the sniff, the {tile}, are covered", tile=host)
            )
    chain = table.chain.add(tile, host, 4 if is_first_double else 2)
    if isinstance(chain, Refusal):
        return chain
    if is_first_double:
        after = after.but(sniff=tile, at_ends=(host,) if host and way == IN_LINE else ())
    elif sniff and host == sniff and (way == END or not table.free(SIDE)):
        after = after.but(at_ends=(*table.at_ends, tile))
    after = after.but(chain=chain)
    return after.scoring(table.seat, after.fives).next_turn()


def _is_over(table: FivesTable) -> bool:
    """A seat is out, or nobody can play or draw."""
    return not all(table.hands) or not (table.boneyard or any(map(table.chain.plays, table.hands)))


def end_scores(hands: Sequence[Sequence[Tile]]) -> list[int]:
    """By seat. One that is out wins alone, even against the double blank."""
    pips = list(map(pips_in, hands))
    least = min(pips)
    wins = [each == least for each in pips] if all(hands) else [not hand for hand in hands]
    total = sum(_nearest_five(each - least) for each in pips)
    return [_nearest_five(total, shares=sum(wins)) if won else 0 for won in wins]


def _nearest_five(points: int, shares: int = 1) -> int:
    """Of one share. A half goes up."""
    return (2 * points + 5 * shares) // (10 * shares) * 5
