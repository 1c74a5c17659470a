import re
from random import Random

import pytest

from donimoes_docs import check_book
from donimoes_docs.check.verdicts.examples import work_out
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.records.text import MOST_MOVES
from donimoes_docs.engine.records.writing import record_text
from donimoes_docs.games import GAMES
from donimoes_docs.plugins.game_contract import hold_to_contract
from donimoes_docs.plugins.registry import Catalogue
from tests.slow_cases import slow

CATALOGUE = Catalogue.of()
DEAL = "game: draw\nhands: 55 64 21 / 50 43 11\n"
LATER = "game: draw\nfirst: 1\n"
BLOCKED = f"{LATER}no-draw: yes\n"
KHUFU = """game: khufu
first: 3
trump: 62
hands: 66 64 63 55 43 41 21 20 10 / 60 54 52 50 42 33 30 11 00 / 65 61 53 51 44 40 32 31 22
"""
AUCTION = "\n1: big 3\n2: pass\n3: pass\n1: pass"
REVEAL = f"{AUCTION}\n1: bid 43 21\n2: bid 11 00\n3: bid 61 31\n1: reveal"


@pytest.fixture
def judged(write):
    """The status, the failed step, and each diagnostic's code and message."""

    def judged(text, fence="record"):
        report = check_book(write("a.md", f"# A\n\n```{fence}\n{text}\n```\n")).as_dict()
        said = [f"{each['code']}: {each['message']}" for each in report["diagnostics"]]
        return *((e["status"], e["failed_step"]) for e in report["examples"]), *said

    return judged


@pytest.mark.slow
def test_the_corpus(corpus, labels):
    known = labels("records.json")
    found = {e["line"]: e for e in check_book(corpus / "records.md").as_dict()["examples"]}
    assert {label["game"] for label in known} <= set(GAMES)
    assert {line: (e["kind"], e["status"], e["failed_step"]) for line, e in found.items()} == {
        label["line"]: ("record", label["status"], label["failed_step"]) for label in known
    }


@pytest.mark.parametrize(
    "text",
    [
        f"{DEAL}scoring: fives\nboneyard: 62 30\nscores: 10 10\nover: no\n\n1: 55\n2: 50\n1: draw",
        f"{DEAL}scoring: fives\nlegal: no\nscores: 10 0\n\n1: 55\n2: 43 on 55",
        f"{DEAL}legal: no\n\n1: 55\n1: 64",
        f"{DEAL}first: 2\nlegal: yes\n\n2: 43",
        "game: draw\nhands: 64 21 / 55 43\n\n2: 55",
        "GAME :  Draw \nHands: 5-5, 6|4 / 50 43\nnames: North South\n1：５５ #opens\n\n2:50 ON 55",
        f"{BLOCKED}hands: 66 21 / 30\nscores: 0 0\nover: yes\n\n1: 66",
        f"{BLOCKED}hands: 66 21 / 54\nscores: 6 0\nover: yes\n\n1: 66",
        f"{KHUFU}scores: 0 3 3\n{REVEAL}\n3: 44",
    ],
)
def test_a_right_record(judged, text):
    assert judged(text) == (("verified", None),)


@pytest.mark.parametrize(
    ("text", "step", "said"),
    [
        (f"{DEAL}\n1: 64", 1, "illegal-move: .*55"),
        (f"{DEAL}\n2: 50", 1, "illegal-move: it is the turn of seat 1"),
        (f"{DEAL}\n1: 55\n2: 52", 2, "illegal-move: seat 2 does not hold the 52"),
        (f"{DEAL}legal: no\n\n1: 55", None, "wrong-claim: `legal` is yes"),
        (f"{DEAL}legal: no\n\n1: 64\n2: 11", 1, "illegal-move"),
        (f"{DEAL}legal: no\nover: yes\n\n1: 64", None, "wrong-claim: `over` is no"),
        (f"{DEAL}legal: no\n\n1: 55\n2: fifty", 2, "bad-example: `fifty` is not a move"),
        (f"{DEAL}legal: no\n\n1: 55\n2: 75", 2, "bad-example: 75 is not in the double-6 set"),
        (f"{DEAL}legal: no\n\n1: 55\n2: 50 on 99", 2, "bad-example: 99 is not in"),
        (f"{DEAL}set: 9\n\n1: 55\n2: 57", 2, "illegal-move: seat 2 does not hold"),
        (f"{KHUFU}scores: 0 0 0\n{AUCTION}", None, "wrong-claim: `scores` is 0 3 3"),
        (f"{KHUFU}{REVEAL}\n2: pass", 9, "illegal-move: it is the turn of seat 3"),
        (f"{DEAL}legal: no\n\n1: 55\n3: 50", 2, "bad-example: 3 is not from 1 to 2"),
        (f"{DEAL}legal: no\n\n1: 55\n2: 50\n1: draw", 3, "bad-example: .*more from `boneyard`"),
        (f"{DEAL}boneyard: 62\n\n1: 55\n2: 50\n1: draw", 3, "bad-example: .*than the 1 listed"),
        (
            f"{LATER}hands: 65 61 00 / 51 22\nlegal: no\n\n1: 65\n2: 51\n1: 61",
            3,
            "bad-example: .*`61 on 65` or `61 on 51`",
        ),
        (f"{LATER}hands: 65 / 51\n\n1: 65\n2: 51", 2, "illegal-move: the hand is over"),
        (f"{BLOCKED}hands: 66 21 / 30\nscores: 3 0\n\n1: 66", None, "wrong-claim: .* is 0 0"),
        (f"{DEAL}scores: 0\n\n1: 55", None, "wrong-claim"),
        (f"{DEAL}boneyard: 55\n\n1: 55", None, "bad-example: the 55 is used more often"),
        (f"{DEAL}boneyard: 77\n\n1: 55", None, "bad-example: the 77 is not among"),
        (f"{DEAL}score: 0 0\n\n1: 55", None, "bad-example: unknown key `score`"),
        (f"{DEAL}players: 3\n\n1: 55", None, "bad-example: the game deals 3 hands"),
        (f"{DEAL}names: A, B, C\n\n1: 55", None, "bad-example: 3 names for 2 seats"),
        (f"{DEAL}\n1: 55\nover: yes", None, "bad-example: expected a move"),
        (DEAL, None, "bad-example: a record needs a move"),
        ("game: draw\nhand: 55 / 50\n\n1: 55", None, "bad-example: unknown key `hand`"),
        ("hands: 55 / 50\n\n1: 55", None, "bad-example: this block needs `game`"),
        ("game: forty-two\nhands: 11 / 22 / 33 / 44\n\n1: pass", None, "bad-example: .*dealt 7"),
        (DEAL + "1: 55\n" * (MOST_MOVES + 1), None, "too-large"),
        (DEAL + "1: 55\n" * MOST_MOVES, 2, "illegal-move"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_wrong_record(judged, text, step, said):
    verdict, message = judged(text)
    assert verdict == ("wrong", step)
    assert re.match(said, message)


def test_an_unknown_game_gets_a_suggestion(write):
    text = f"```record\n{DEAL.replace('draw', 'all fives')}\n1: 55\n```"
    (fault,) = check_book(write("a.md", text)).diagnostics
    assert (fault.span.line, fault.span.column) == (2, 7)
    assert "`all-fives`" in fault.hints[0]


@pytest.mark.parametrize("fence", ["record", "records"])
@pytest.mark.parametrize("text", ["name: Ann\nborn: 1970-01-02", "type Boat = { feet: int }", ""])
def test_other_text_under_the_name_stays_code(judged, fence, text):
    assert judged(text, fence) == ()


@pytest.mark.parametrize(
    "text",
    [
        "deal: 55 64 / 50 43\n\n1: 64",
        "game: draw\ndeal: 55 64 / 50 43\n\n1: 64",
        "game: Mexican Train\nNorth: 55 64\nSouth: 50 43\n\n1: 64",
        "Spiel: draw\nHände: 55 64 / 50 43\n\n1: 64",
        "Nord: 5-5, 6-4\nSüd: 5-0, 4-3\n\nNord: 6-4",
        "game: chess",
        "1: 55\n2: 50",
        "1. 55\n2. 50",
    ],
)
def test_any_part_of_a_record_is_never_published_as_code(judged, text):
    verdict, message, *_ = judged(text)
    assert (verdict, message[:11]) == (("wrong", None), "bad-example")


@pytest.mark.parametrize("fence", ["all-fives", "Mexican Train", "forty_two", "chickenfoot source"])
def test_a_fence_named_after_a_game_with_no_block(judged, fence):
    (message,) = judged("play: 55, 64", fence)
    assert message.startswith("unknown-block")


@pytest.mark.parametrize(
    ("game", "status"), [("", "verified"), ("game: draw\n", "wrong")], ids=["heading", "own key"]
)
def test_a_heading_supplies_a_missing_game(write, game, status):
    record = f"```record\n{game}hands: 55 64 / 50 43\n\n1: 64\n```"
    report = check_book(write("a.md", f"# A {{game=all-fives}}\n\n## B\n\n{record}\n"))
    assert [worked.status for worked in report.examples.values()] == [status]


@pytest.mark.parametrize("fence", ["recrod", "records", "", "game"])
def test_a_record_under_another_name_is_noticed(judged, fence):
    (warning,) = judged(f"{DEAL}\n1: 55", fence)
    assert warning.startswith("unknown-block")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_as_windows_saves_it(write, encoding):
    text = f"# A\n\n```record\n{DEAL}names: Côté, Süd\n\n1:\xa055  # “Très” bien\n```\n"
    report = check_book(write("a.md", text.replace("\n", "\r\n").encode(encoding)))
    ((block, worked),) = report.examples.items()
    assert (worked.status, worked.record.names[0]) == ("verified", "Côté (seat 1)")
    assert block.comments[0][1][0].text == "“Très” bien"


def test_a_comment_is_checked_as_markdown(judged):
    verdict, warning = judged(f"{DEAL}\n1: 55 # See [this](#nowhere).")
    assert (verdict, warning[:9]) == (("verified", None), "dead-link")


def random_hand(name, seed):
    """Under random options: the first hand for seed 0, and else perhaps a later one."""
    kind, rng = CATALOGUE.games.load(name), Random(f"{name} {seed}")
    while True:
        choices = {o.keyword: [*o.choices][:4] or [False, True] for o in kind.OPTIONS}
        choices |= {"hand_size": [0, 4]} if "hand_size" in choices else {}
        game = kind(**{key: rng.choice(each) for key, each in choices.items() if seed})
        if not game.refuse_options():
            break
    match = Match.begin(game, seed)
    while True:
        match = match.playing(rng.choice(match.legal_moves()))
        if match.table.turn is None:
            if len(match.earlier) == seed % 2 or match.onward().winners:
                return match
            match = match.onward()


@pytest.mark.parametrize("seed", [0, 1, *slow(2, 3, 4, 5)])
@pytest.mark.parametrize("name", GAMES)
def test_a_written_record_verifies_and_a_spoilt_one_does_not(name, seed):
    match = random_hand(name, seed)
    text = record_text(name, match)
    worked = work_out(CATALOGUE, "record", None, text)
    assert (worked.status, worked.faults) == ("verified", ())
    assert [(turn.seat, turn.move) for turn in worked.record.turns] == list(match.moves)

    head, moves = text.split("\n\n")
    lines, at = moves.split("\n"), Random(seed).randrange(len(match.moves))
    seat, move = match.moves[at]
    out_of_turn = [*lines[:at], f"{seat % match.game.players + 1}: {move}", *lines[at + 1 :]]
    spoilt = [
        (head, out_of_turn, at + 1),
        (head, [*lines, lines[-1]], len(lines) + 1),
        (head, lines[:-1], None),
        (re.sub(r"(?<=scores: )\S+", str(match.table.points[0] + 1), head), lines, None),
    ]
    for keys, rows, step in spoilt:
        worked = work_out(CATALOGUE, "record", None, "\n".join([keys, "", *rows]))
        assert (worked.status, worked.failed_step) == ("wrong", step)


# Tetromino Road keeps the numbers on its squares, and not the tiles.
@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(GAMES.keys() - {"tetromino-road"}))
def test_our_own_games_keep_the_contract_that_an_authors_is_held_to(name):
    assert hold_to_contract(name, Match.begin(CATALOGUE.games.load(name)(), 1), 45) is None
