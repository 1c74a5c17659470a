"""What every registered game promises, held over seeded random play under every option."""

from itertools import chain
from random import Random

import pytest

from donimoes_docs.catalogue import Catalogue
from donimoes_docs.engine.playing.playtest import play_game
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games import GAMES
from donimoes_docs.tiles import Tile, full_set

MOST_MOVES = 5000
# How many positions of each game get the costly checks.
CLOSE_LOOKS = 4
# Tried in place of an option's highest value, where one game at that would take seconds.
HIGHEST_TRIED = {("domin", "size"): 11}


def khufu_is_whole(game, state):
    table = state.table
    played = [trick.tiles for trick in (*table.taken, table.trick)]
    tiles = chain(*state.hands, *state.aside, *played, state.unused, [table.ranking.turned])
    return tuple(sorted(tiles)) == full_set(6)


def draw_is_whole(game, state):
    played = [play.tile for play in state.table.layout.plays]
    return tuple(sorted(chain(*state.hands, state.boneyard, played))) == full_set(game.set)


def road_is_whole(game, state):
    board = state.board
    played = [Tile.of(board.numbers[one], board.numbers[other]) for one, other in board.dominoes]
    return (
        tuple(sorted(chain(*state.hands, state.boneyard, played))) == full_set(6)
        and sorted([*board.supply, *(laid.piece for laid in board.tetrominoes)]) == [*"IJLOSTZ"]
        and min(map(board.spare_tokens, (0, 1))) >= 0
    )


def domin_is_whole(game, state):
    """Its supply has no end, so it is the hands that stay full."""
    board = state.table.board
    sizes = [len(hand) for hand in state.hands]
    return sizes == [game.hand] * game.players and all(map(board.holds, board.pieces))


IS_WHOLE = {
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
        values = {
            o.name.replace("-", "_"): values_of(name, o)
            for o in Catalogue.of().games.load(name).OPTIONS
        }
        yield name, {}
        for key, choices in values.items():
            for value in choices:
                yield name, {other: rng.choice(values[other]) for other in values} | {key: value}


SETTINGS = list(settings())


def look_closely(game, state, strangers, rng):
    """`strangers` are moves that were legal somewhere else."""
    moves = game.moves(state)
    assert len(set(moves)) == len(moves)
    for move in rng.sample(list(moves), min(len(moves), 12)):
        assert game.parse(str(move)) == game.parse(f" {move} ".upper()) == move
        assert not isinstance(game.play(state, move, Random(0)), Refusal), move
    for move in rng.sample(strangers, min(len(strangers), 25)):
        after = game.play(state, move, Random(0))
        if isinstance(after, Refusal):
            assert after.reason and move not in moves
        elif move not in moves:
            # It can only be a short way to type a listed move.
            assert after in (game.play(state, listed, Random(0)) for listed in moves), move
    view = game.view(state, game.to_move(state))
    assert game.greedy(view, moves, rng) in moves
    assert game.show(view).strip()


@pytest.mark.parametrize(
    ("name", "options"),
    SETTINGS,
    ids=["-".join([name, *map(str, options.values())]) for name, options in SETTINGS],
)
def test_random_play_keeps_the_contract(name, options):
    game, rng = Catalogue.of().games.load(name)(**options), Random(f"{name} {options}")
    state, states, made = game.start(rng), [], []
    while (seat := game.to_move(state)) is not None:
        assert 1 <= seat <= game.seats and len(made) < MOST_MOVES
        states.append(state)
        made.append(rng.choice(game.moves(state)))
        state = game.play(state, made[-1], rng)
        assert not isinstance(state, Refusal), made[-1]
        assert IS_WHOLE[name](game, state)
        assert isinstance(game.announce(states[-1], made[-1], state), str)
    for earlier in rng.sample(states, min(len(states), CLOSE_LOOKS)):
        look_closely(game, earlier, made, rng)

    assert not game.moves(state)
    assert all(isinstance(game.play(state, move, rng), Refusal) for move in made[-5:])
    assert game.show(game.view(state, 1)).strip()
    result = game.result(state)
    best = [seat for seat, score in enumerate(result.scores, 1) if score == max(result.scores)]
    assert list(result.winners) == best
    assert all(0 <= hits <= chances for hits, chances in result.rates.values())


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_repeats_exactly(name):
    game = Catalogue.of().games.load(name)()
    bots = ["greedy"] + ["random"] * (game.seats - 1)
    first, again, other = (play_game(game, bots, seed, 0) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("name", GAMES)
def test_any_typing_is_a_move_or_a_refusal(name):
    game, rng = Catalogue.of().games.load(name)(), Random(1)
    state = game.start(rng)
    words = [word for move in game.moves(state)[:50] for word in str(move).split()]
    words += ["on", "pass", "bid", "99", "7-7", "z99", "a0", "-", "٦٢", "²", "9" * 5000, "\0", ","]
    refused = 0
    for _ in range(300):
        move = game.parse(" ".join(rng.choices(words, k=rng.randrange(5))))
        after = move if isinstance(move, Refusal) else game.play(state, move, rng)
        refused += isinstance(after, Refusal)
        assert after.reason if isinstance(after, Refusal) else IS_WHOLE[name](game, after)
    assert refused > 100
