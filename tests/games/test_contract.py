"""What every registered game promises, held over seeded random play under every option."""

from dataclasses import fields, is_dataclass
from itertools import count
from random import Random

import pytest

from donimoes_docs.engine.bots.playtest import play_game
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.game.pictures.table_scene import whole_scene
from donimoes_docs.engine.game.referee import make_move
from donimoes_docs.engine.game.table import FACE_DOWN, Pile
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games import GAMES
from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.tiles import Tile, full_set

MOST_MOVES = 5000
# How many positions of each game get the costly checks.
CLOSE_LOOKS = 4
# Tried in place of an option's highest value, where one game at that would take seconds.
HIGHEST_TRIED = {("domin", "size"): 11}
# These run to many hands, so the quick tests play only their defaults.
LONG = "chickenfoot", "mexican-train"


def held(table):
    """The tiles in hands and in the boneyard."""
    pile = table.boneyard
    return [*(tile for hand in table.hands for tile in hand), *pile.order[pile.taken :]]


def tiles_in(value):
    """Every tile that can be reached from it."""
    if isinstance(value, Tile):
        return {value}
    if isinstance(value, Pile):
        value = value.order[value.taken :]
    elif is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = list(value.items())
    return (
        set().union(*map(tiles_in, value)) if isinstance(value, tuple | list | frozenset) else set()
    )


def draw_is_whole(game, table):
    return tuple(sorted(held(table) + table.chain.tiles)) == full_set(game.set)


def khufu_is_whole(game, table):
    laid = [*table.aside, *(trick.tiles for trick in (*table.taken, table.trick))]
    tiles = [table.suits.turned, *held(table), *(tile for tiles in laid for tile in tiles)]
    return tuple(sorted(tiles)) == full_set(6)


def road_is_whole(game, table):
    board = table.board
    laid = [each.tile for each in board.tiles]
    return (
        tuple(sorted(held(table) + laid)) == full_set(6)
        and sorted([*board.supply, *(board.pieces[at[0]].kind for at in board.shapes)])
        == [*"IJLOSTZ"]
        and table.points == (board.laid_by(1), board.laid_by(2))
        and min(board.spare_tokens(1), board.spare_tokens(2)) >= 0
    )


def domin_is_whole(game, table):
    """The bag never changes. Hands keep their size, and a score is board plus bank."""
    owned = [(piece.seat, piece.points) for piece in table.board.pieces.values()]
    return {len(hand) for hand in table.hands} == {game.hand} and all(
        score == bank + sum(points for owner, points in owned if owner == seat)
        for seat, (score, bank) in enumerate(zip(table.points, table.banks, strict=True), 1)
    )


def fives_is_whole(game, table):
    return tuple(sorted(held(table) + table.chain.tiles)) == full_set(6)


def forty_two_is_whole(game, table):
    laid = [tile for trick in (*table.taken, table.trick) if trick for tile in trick.tiles]
    return tuple(sorted(held(table) + laid)) == full_set(6)


IS_WHOLE = {
    "all-fives": fives_is_whole,
    "forty-two": forty_two_is_whole,
    "mexican-train": draw_is_whole,
    "chickenfoot": draw_is_whole,
    "khufu": khufu_is_whole,
    "draw": draw_is_whole,
    "tetromino-road": road_is_whole,
    "domin": domin_is_whole,
}


def values_of(name, option):
    if isinstance(option.default, bool):
        return [False, True]
    choices = list(option.choices)
    if len(choices) <= 6:
        return choices
    return [*choices[:2], option.default, HIGHEST_TRIED.get((name, option.name), choices[-1])]


def settings():
    """The defaults, and each value of each option among a seeded choice of the others."""
    for name in GAMES:
        rng = Random(name)
        kind = Catalogue.of().games.load(name)
        values = {o.keyword: values_of(name, o) for o in kind.OPTIONS}
        yield name, {}
        for key, choices in values.items():
            for value in choices:
                mixes = ({o: rng.choice(values[o]) for o in values} | {key: value} for _ in count())
                yield name, next(mix for mix in mixes if not kind(**mix).refuse_options())


SETTINGS = list(settings())


def shown(game, table, seat):
    scene = whole_scene(game, game.view(table, seat), table.points, ["Seat"] * len(table.hands))
    return scene.text().strip() and scene.alt and "<path" in scene.picture().svg()


def look_closely(game, table, strangers, rng):
    """`strangers` are moves that were legal somewhere else."""
    moves = game.moves(table)
    assert len(set(moves)) == len(moves)
    for move in rng.sample(list(moves), min(len(moves), 12)):
        assert game.parse(str(move)) == game.parse(f" {move} ".upper()) == move
        assert make_move(game, table, move) == (move, game.play(table, move)), move
    for move in rng.sample(strangers, min(len(strangers), 25)):
        after = game.play(table, move)
        if isinstance(after, Refusal):
            assert after.reason and move not in moves
        elif move not in moves:
            # It can only be a short way to type a listed move.
            assert after in (game.play(table, listed) for listed in moves), move
    view = game.view(table, table.seat)
    hidden = {tile for tile, seen in zip(held(table), held(view), strict=True) if seen == FACE_DOWN}
    assert not hidden & tiles_in(view)
    assert game.greedy(view, moves, rng) in moves


@pytest.mark.parametrize(
    ("name", "options"),
    [
        pytest.param(name, options, marks=[pytest.mark.slow] * bool(options and name in LONG))
        for name, options in SETTINGS
    ],
    ids=["-".join([name, *map(str, options.values())]) for name, options in SETTINGS],
)
def test_random_play_keeps_the_contract(name, options):
    game, rng = Catalogue.of().games.load(name)(**options), Random(f"{name} {options}")
    match, tables, made = Match.begin(game, rng.random()), [], []
    while not match.winners:
        tables.append(match.table)
        assert 1 <= match.table.seat <= game.players and len(made) < MOST_MOVES
        made.append(rng.choice(game.moves(match.table)))
        table = game.play(match.table, made[-1])
        assert not isinstance(table, Refusal), made[-1]
        assert IS_WHOLE[name](game, table)
        assert all(isinstance(said, str) for said in news(game, match.table, made[-1], table))
        match = match.after(made[-1], table).onward()
    for earlier in rng.sample(tables, min(len(tables), CLOSE_LOOKS)):
        look_closely(game, earlier, made, rng)

    assert all(isinstance(make_move(game, table, move), Refusal) for move in made[-5:])
    assert shown(game, earlier, earlier.seat) and shown(game, table, 1)
    winning = (min if game.LOWEST_WINS else max)(match.totals)
    best = [seat for seat, total in enumerate(match.totals, 1) if total == winning]
    # In Forty-two, when both sides reach 250 at once, the last contract decides.
    is_decided_by_contract = name == "forty-two" and min(match.totals) >= 250
    assert list(match.winners) == (list(table.victors) if is_decided_by_contract else best)
    assert all(0 <= hits <= chances for hits, chances in game.counts(match.earlier).rates.values())


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_repeats_exactly(name):
    game = Catalogue.of().games.load(name)()
    bots = ["greedy"] + ["random"] * (game.players - 1)
    first, again, other = (play_game(game, bots, seed, 0) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("name", GAMES)
def test_any_typing_is_a_move_or_a_refusal(name):
    game, rng = Catalogue.of().games.load(name)(), Random(1)
    state = Match.begin(game, 1).table
    words = [word for move in game.moves(state)[:50] for word in str(move).split()]
    words += ["on", "pass", "bid", "99", "7-7", "z99", "a0", "-", "٦٢", "²", "9" * 5000, "\0", ","]
    refused = 0
    for _ in range(300):
        move = game.parse(" ".join(rng.choices(words, k=rng.randrange(5))))
        after = move if isinstance(move, Refusal) else make_move(game, state, move)
        refused += isinstance(after, Refusal)
        assert after.reason if isinstance(after, Refusal) else IS_WHOLE[name](game, after[1])
    assert refused > 100
