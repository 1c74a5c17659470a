"""Khufu and Draw Dominoes blocks, mistyped at random, are judged or refused at their place."""

from random import Random

import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.examples.figure import Panels
from donimoes_docs.games.draw import example as draw
from donimoes_docs.games.khufu import example as khufu

BLOCKS = {
    khufu: "auction: big 1, small 3, pass, pass, pass\nsuits: small\ntrump: 50\n"
    "hands: 62 11 / 42 10 / 30 55\ntrick: 62 42 30\nwinner: 3\nlegal: yes\nbid-tiles: 64 21\n"
    "bid: 5\nbids: 5 1 0\ntricks: 5 2 0\npremium: 1 declare\nscores: 58 5 20",
    draw: "set: 9\nline: star\nscoring: fives\nplay: 93, 33, 31 on 33, 32, 30, 19 on 31\n"
    "legal: yes\ncount: 20\npoints: 0 15 10 0 0 20\nhands: none / 88 / 71\npips: 0 16 8\n"
    "winner: 1\ndifference: 24\nrounded: 25\nscore: 5\nsize: 55",
}
NOISE = [*"0123456789 ,/:;-\n", "none", "no", " on ", "pass", "²", "٣", "\xa0", "\nopener: 2"]


def slip(text, rng):
    lines = [line for line in text.split("\n") if rng.random() < 0.8]
    text = "\n".join(lines)
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice([*NOISE, ""]) + text[at + rng.choice((0, 1, 1, 3)) :]
    return text


@pytest.mark.parametrize("game", BLOCKS, ids=("khufu", "draw"))
def test_slips_never_crash(game):
    assert game.judge_block(BLOCKS[game]).status == "verified"
    rng, statuses = Random(400), set()
    for number in range(400):
        text = slip(BLOCKS[game], rng)
        try:
            worked = game.judge_block(text)
        except TextError as error:
            faults = error.faults
            assert faults
        else:
            faults = worked.faults
            statuses.add(worked.status)
            assert worked.parts and bool(faults) == (worked.status == "wrong"), text
            for part in worked.parts:
                if isinstance(part, Panels) and number % 10 == 0:
                    assert all("<path" in panel.picture.svg() for panel in part.panels)
        lines = text.split("\n")
        assert all(fault.column <= len(lines[fault.line - 1]) + 1 for fault in faults), text
    assert {"verified", "wrong"} <= statuses
