"""Hold an author's game to what every game promises, over random play.

Each cause quotes the method at fault before any other, so that it is reported at that line.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from time import process_time

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.bots.choice import bot_move
from donimoes_docs.engine.game.game import AnyTable
from donimoes_docs.engine.game.match import Breach, Match
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.game.pictures.table_scene import whole_scene
from donimoes_docs.engine.game.referee import CHANGED, changeable_parts
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.tile_count import TileCounter
from donimoes_docs.engine.records.replay import judge_record
from donimoes_docs.engine.records.text import MOST_MOVES
from donimoes_docs.engine.records.writing import record_text
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.tiles import Tile, TileName

POSITIONS = 600
# A slow game is let off the rest of them, at the end of a game, after this many seconds of work.
_ENOUGH_SECONDS = 1
# Of each position's legal moves, this many are tried.
_MOST_TRIED = 4
# A bot may weigh every move, so it is asked at only one position in this many.
_BOTS_TURN = 5


def hold_to_contract(name: str, match: Match, positions: int = POSITIONS) -> None:
    """Play on at random, through further games if need be. Raises Breach."""
    rng, hand = Random(match.seed), _HandCheck(match.table)
    enough = process_time() + _ENOUGH_SECONDS
    for position in range(positions):
        with match.watching():
            moves = match.legal_moves()
            hand.check_views(match)
            hand.check_moves(match, rng.sample(moves, min(len(moves), _MOST_TRIED)))
            if not position % _BOTS_TURN:
                bot_move(match, "greedy", rng, moves)
            match = match.playing(rng.choice(moves))
        if match.table.turn is None:
            with match.watching():
                _check_ending(name, match)
                match = match.onward()
            if match.is_over and process_time() > enough:
                return
            match = Match.begin(match.game, rng.random()) if match.is_over else match
            hand = _HandCheck(match.table)


class _HandCheck:
    """Follows the tiles of one hand, from its deal."""

    def __init__(self, deal: AnyTable) -> None:
        self._count = TileCounter()
        self._dealt = self._tiles(deal)

    def check_moves(self, match: Match, moves: Sequence[Move]) -> None:
        before = match.table
        tiles, held, parts = self._tiles(before), self._held(before), changeable_parts(before)
        for move in moves:
            _check_spelling(match, move)
            after = match.playing(move).table
            with match.watching(move):
                list(news(match.game, before, move, after))
            if self._tiles(before) != tiles or changeable_parts(before) != parts:
                raise Breach(CHANGED, match, move)
            now, now_held = self._tiles(after), self._held(after)
            if lost := [tile for tile in self._dealt if not now[tile]]:
                way_out = "`play` must keep each tile somewhere in the table, discards too"
                raise Breach(f"`{move}` loses the {lost[0]}: {way_out}", match, move)
            doubled = [tile for tile, n in now_held.items() if n > max(1, self._dealt[tile])]
            played = move[0].tile if isinstance(move[0], TileName) else move[0]
            if isinstance(played, Tile) and now_held[played] >= held[played] > 0:
                doubled += [played] * (now[played] > tiles[played])
            if doubled:
                cause = f"after `play` of `{move}`, the {doubled[0]} is in two places"
                raise Breach(cause, match, move)

    def check_views(self, match: Match) -> None:
        """A game may deal its hands face up. But a face-down tile must be nowhere in the view.

        Where the set has twins, one may be seen while the other is hidden.
        """
        table = match.table
        for seat in range(1, match.game.players + 1):
            view = match.game.view(table, seat)
            in_hands, seen = self._count(view.hands), self._tiles(view)
            hidden = self._held(table) - in_hands
            for tile in sorted(hidden.keys() & (seen - in_hands).keys()):
                if self._dealt[tile] < 2:
                    place = "a hidden hand" if self._count(table.hands)[tile] else "the boneyard"
                    raise Breach(f"the `view` of seat {seat} shows the {tile}, from {place}", match)

    def _tiles(self, table: AnyTable) -> Counter[Tile]:
        return self._count(*vars(table).values())

    def _held(self, table: AnyTable) -> Counter[Tile]:
        return self._count(table.hands, table.boneyard)


def _check_spelling(match: Match, move: Move) -> None:
    """It must read back as itself, though its squares may come in another order."""
    read = match.game.parse(str(move))
    if isinstance(read, Refusal) or Counter(read) != Counter(move):
        meant = read.reason if isinstance(read, Refusal) else f"it is read as {tuple(read)!r}"
        cause = f"`moves` lists `{move}`, which does not parse back by `NOTATION`: {meant}"
        raise Breach(cause, match, move)


def _check_ending(name: str, match: Match) -> None:
    game, table = match.game, match.table
    names = [seat_name(seat) for seat in range(1, len(table.hands) + 1)]
    whole_scene(game, game.view(table, 1), table.points, names).text()
    if len(match.moves) > MOST_MOVES:
        return
    try:
        faults = judge_record(name, type(game), record_text(name, match)).faults
    except TextError as error:
        faults = error.faults
    if faults:
        cause = "the hand does not replay from its record, as if it had chance outside its `deal`"
        raise Breach(f"{cause}: {faults[0].message}", match)
