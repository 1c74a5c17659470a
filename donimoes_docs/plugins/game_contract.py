"""Hold an author's game to what every game promises, over random play."""

from collections import Counter
from random import Random

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.game.game import CHANGED, AnyTable, changeable_parts
from donimoes_docs.engine.game.match import Breach, Match, choose_move, news, whole_scene
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.tile_count import tiles_in
from donimoes_docs.engine.records.replay import judge_record
from donimoes_docs.engine.records.text import MOST_MOVES
from donimoes_docs.engine.records.writing import record_text
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.tiles import Tile

POSITIONS = 600
# Of each position's legal moves, this many are tried.
_MOST_TRIED = 12


def hold_to_contract(name: str, match: Match, positions: int = POSITIONS) -> None:
    """Play on at random, through further games if need be. Raises Breach."""
    rng, dealt = Random(match.seed), tiles_in(match.table)
    twins = Counter({tile: count for tile, count in _held(match.table).items() if count > 1})
    for _ in range(positions):
        with match.watching():
            moves = match.legal_moves()
            _check_views(match, twins)
            for move in rng.sample(moves, min(len(moves), _MOST_TRIED)):
                _check_move(match, move, dealt)
            if (chosen := choose_move(match.game, match.table, moves, "greedy", rng)) not in moves:
                raise Breach(f"`greedy` chose `{chosen}`, which `moves` does not list", match)
            match = match.playing(rng.choice(moves))
        if match.table.turn is None:
            with match.watching():
                _check_ending(name, match)
                match = match.onward()
                if match.winners:
                    match = Match.begin(match.game, rng.random())
            dealt = tiles_in(match.table)


def _check_move(match: Match, move: Move, dealt: Counter[Tile]) -> None:
    game, before = match.game, match.table
    if (read := game.parse(str(move))) != move:
        meant = read.reason if isinstance(read, Refusal) else f"it is read as {tuple(read)!r}"
        cause = f"`moves` lists `{move}`, which does not parse back by `NOTATION`: {meant}"
        raise Breach(cause, match, move)
    tiles, held, parts = tiles_in(before), _held(before), changeable_parts(before)
    after = match.playing(move).table
    with match.watching(move):
        list(news(game, before, move, after))
    now, now_held = tiles_in(after), _held(after)
    if tiles_in(before) != tiles or changeable_parts(before) != parts:
        raise Breach(CHANGED, match, move)
    if lost := [tile for tile in dealt if not now[tile]]:
        cause = f"`{move}` loses the {lost[0]}: keep each tile somewhere in the table, discards too"
        raise Breach(cause, match, move)
    doubled = [tile for tile, count in now_held.items() if count > max(1, dealt[tile])]
    played = move[0]
    if isinstance(played, Tile) and now_held[played] >= held[played] > 0:
        doubled += [played] * (now[played] > tiles[played])
    if doubled:
        raise Breach(f"after `{move}`, the {doubled[0]} is in two places", match, move)


def _check_views(match: Match, twins: Counter[Tile]) -> None:
    """A game may deal its hands face up. But a face-down tile must be nowhere in the view.

    Where the set has `twins`, one may be seen while the other is hidden.
    """
    table = match.table
    for seat in range(1, match.game.players + 1):
        view = match.game.view(table, seat)
        hidden = _held(table) - tiles_in(view.hands) - twins
        if shown := sorted(hidden.keys() & (tiles_in(view) - tiles_in(view.hands)).keys()):
            place = "the boneyard" if shown[0] in tiles_in(table.boneyard) else "a hidden hand"
            raise Breach(f"the view of seat {seat} shows the {shown[0]}, from {place}", match)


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
        cause = "the hand does not replay from its record, as if it had chance of its own"
        raise Breach(f"{cause}: {faults[0].message}", match)


def _held(table: AnyTable) -> Counter[Tile]:
    return tiles_in((table.hands, table.boneyard))
