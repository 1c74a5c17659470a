"""Crowded tables of trains and of feet keep to a page, with every tile clear of the others."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.pictures import hub_scene
from donimoes_docs.engine.game.pictures.hub_layout import WIDTH, lay_out_arms
from donimoes_docs.games.chickenfoot import Chickenfoot
from donimoes_docs.games.mexican_train import MexicanTrain

GAMES = [MexicanTrain(players=2), MexicanTrain(players=8), Chickenfoot(players=6, set=12)]


def halves(lying):
    steps = [(0, side) if lying.tile.is_double else (side, 0) for side in (-0.5, 0.5)]
    return [lying.at.moved(*step)[:2] for step in steps]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_hand_is_laid_out(game, seed, monkeypatch):
    table, rng, sheets = Match.begin(game, seed).table, Random(seed), []
    while table.turn:
        table = game.play(table, rng.choice(game.moves(table)))

    def watched(*arguments, **named):
        sheets.extend(lay_out_arms(*arguments, **named))
        return sheets

    monkeypatch.setattr(hub_scene, "lay_out_arms", watched)
    scene, hosts = game.picture(table), dict(table.chain.links)
    words = [*map(str, table.chain.tiles), *getattr(table, "trains", ())]
    assert sorted(target.name for target in scene.targets) == sorted(words)
    assert scene.box.width < WIDTH + 1
    for one, other in (pair for sheet in sheets for pair in combinations(sheet, 2)):
        apart = min(dist(a, b) for a in halves(one) for b in halves(other))
        assert apart > 0.99
        if hosts[other.tile] == one.tile:
            assert apart < 1.6 + other.gap
        elif hosts[other.tile] != hosts[one.tile]:
            assert apart > 1.05
