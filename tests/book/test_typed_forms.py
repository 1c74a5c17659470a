"""Extras, tiles, records, catalogues and print settings, as people type them and slip in them."""

from contextlib import suppress
from random import Random

import pytest

from donimoes_docs import TextError, check_book, parse_diagram, render_svg
from donimoes_docs.book.settings.lengths import paper_size
from donimoes_docs.diagram.model import Row
from donimoes_docs.diagram.text.tile_rows import are_rows, parse_rows
from donimoes_docs.engine.puzzle.notation import read_steps
from donimoes_docs.languages.phrasebook import Phrasebook
from donimoes_docs.languages.validation import vetted
from donimoes_docs.messages import plural, worded
from tests.book.samples import checked, codes

EXTRAS = 'regions:A≠,B9\nshade:(0,0),(1.5,0)\nring:(0,1)\nlabel:(0.5,1)"Côté"'
BOARD = "A A ?\n\nB B ?\n---\n"
RECORD = """\
game: draw
scoring: fives
names: Côté, Süd
hands: 55 64 21 / 50 43 11
boneyard: 62 30
scores: 10 10

1: 55  # “Très” bien…
2: 50 on 55
1: draw
"""
REGIONS = """\
# Régions {puzzle=regions}

## Problem 1

```domino
A A ?

B B C
---
regions:A=,B9,C<2,D≠(2,1)
label:(0,1)“Égal – même”
===
3 5 4
- - -
3 4 1
```

```solution
3|3 4
    -
5|4 1
```
"""
CATALOGUE = """\
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"

msgid "Checked: {count:,} move"
msgid_plural "Checked: {count:,} moves"
msgstr[0] "{count} lance"
msgstr[1] "{count:,} lances"
"""
SETTINGS = """\
play = "off"
paper = "6x9in"
[games]
mine = "mine:Game"
[print]
printer = "kdp"
spine = "0.5in"
columns = 2
font_size = 10.5
only = ["a"]
accent = "#1a6b5c"
margins = { inside = "0.9in" }
"""
SLIPS = [*"\n\t \u00a0\u200b\"“'\\:：,.()[]{}|-–=<!?#/09²٣é🁝", "9" * 400, ""]


def slipped(text, count):
    """The text with a character or two replaced, added or dropped, in so many ways."""
    rng = Random(count)
    for _ in range(count):
        spoilt = text
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(spoilt))
            spoilt = spoilt[:at] + rng.choice(SLIPS) + spoilt[at + rng.randint(0, 1) :]
        yield spoilt


def record(text):
    return {"a.md": f"# A\n\n```record\n{text}\n```\n"}


def test_a_regions_problem_and_a_record_read_the_same_from_windows(write):
    def read(data):
        report = check_book(write("a.md", data))
        assert not report.diagnostics
        ((block, worked),), (verdict,) = report.examples.items(), report.verdicts
        assert (worked.status, verdict.status) == ("verified", "verified")
        moves = [turn.move for turn in worked.record.turns]
        return verdict.problem.board.diagram, worked.record.names, moves, block.comments

    text = f"{REGIONS}\n```record\n{RECORD}```\n"
    clean, windows = read(text.encode()), text.replace("\n", "\r\n")
    assert (clean[0].labels[0].text, clean[1][0]) == ("Égal – même", "Côté (seat 1)")
    assert "different" in [region.condition.kind for region in clean[0].regions]
    assert read(windows.encode("utf-8-sig")) == read(windows.encode("utf-16")) == clean
    # An editor that saves in Windows-1252 writes `?` for `≠`.
    assert read(windows.replace("≠", "!=").encode()) == clean
    (fault,) = check_book(write("a.md", windows.replace("≠", "?"))).diagnostics
    assert (fault.code, fault.span.line, "`!=`" in fault.hints[0]) == ("bad-extra", 10, True)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("shade:(0,0),", "shade：（０，０），\u3000"),
        ("ring:(0,1)", "Ring: (0, 1)\u200b"),
        ("≠", "=\u0338"),
        *(('"Côté"', f"{a}Côté{b}") for a, b in ("””", '"”', "»«", "「」", '„"')),
    ],
)
def test_extras_from_any_keyboard(clean, typed):
    assert parse_diagram(BOARD + EXTRAS.replace(clean, typed)) == parse_diagram(BOARD + EXTRAS)


@pytest.mark.parametrize(("typed", "said"), [("B9 1", "two digits"), ("B≤9", "`<4`")])
def test_a_condition_is_not_guessed_at(typed, said):
    with pytest.raises(TextError) as error:
        parse_diagram(BOARD + EXTRAS.replace("B9", typed))
    (fault,) = error.value.faults
    assert said in " ".join([fault.message, *fault.hints])


def test_extras_with_a_slip_are_refused_or_drawn_and_written_back():
    read = 0
    for text in slipped(EXTRAS, 400):
        with suppress(TextError):
            diagram = parse_diagram(BOARD + text)
            read += bool(render_svg(diagram))
            assert parse_diagram(str(diagram)) == diagram, text
    assert 0 < read < 200


def test_any_rows_in_any_spelling():
    rng = Random(1)
    spellings = ["{}{}", "{}-{}", "{} | {}", "[{}|{}]", "{}—{}", "{}｜{}", "{2}", "{3}\ufe0e"]
    for _ in range(200):
        tiles = tuple((rng.randrange(7), rng.randrange(7)) for _ in range(rng.randint(1, 30)))
        words = [
            rng.choice(spellings).format(a, b, chr(0x1F031 + 7 * a + b), chr(0x1F063 + 7 * a + b))
            for a, b in tiles
        ]
        text = "Süd 2" + rng.choice([":", " : ", "："]) + rng.choice(" \t,、").join(words)
        assert (are_rows(text), parse_rows(text)) == (True, (Row("Süd 2", tiles),)), text
    assert parse_rows("🁝🀰[1|2][3|4]") == (Row("", ((6, 2), ("?", "?"), (1, 2), (3, 4))),)


def test_no_tile_is_lost_in_a_name():
    with pytest.raises(TextError) as error:
        parse_rows("Seat 1: 62 40 Seat 2: 55 11")
    assert [(each.code, each.column) for each in error.value.faults] == [("bad-tile", 21)]


def test_rows_with_a_slip_are_read_or_refused_at_a_line():
    for text in slipped("Seat 1: 12-12 6|2 40\n?|? 🁝", 500):
        try:
            assert parse_rows(text)
        except TextError as error:
            assert all(1 <= each.line <= text.count("\n") + 1 for each in error.faults)


@pytest.mark.parametrize(
    ("clean", "typed", "said"),
    [
        ("50 on 55", "[5|0] on 🁙", ""),
        ("55 64", "🁙 [6|4]", ""),
        ("#", "＃", ""),
        ("1: 55", "1. 55", "expected a move"),
        ("1: 55", "Seat 1: 55", "expected a move"),
        ("1: 55", "Côté: 55", "expected a move"),
        ("Süd", "S" * 81, "80 characters"),
    ],
)
def test_a_record_as_it_is_typed(tmp_path, clean, typed, said):
    report = checked(tmp_path, record(RECORD.replace(clean, typed)))
    assert [each.status for each in report.examples.values()] == ["wrong" if said else "verified"]
    assert [said in each.message for each in report.diagnostics] == [True] * bool(said)


@pytest.mark.slow
def test_a_wrong_record_is_not_verified_by_any_slip(tmp_path):
    for text in slipped(RECORD.replace("50 on", "43 on").replace("# “Très” bien…", ""), 120):
        report = checked(tmp_path, record(text))
        assert report.diagnostics, text
        assert all(each.status == "wrong" for each in report.examples.values()), text


def test_a_catalogue_with_a_slip_is_refused_at_a_line_or_words_its_message():
    for text in slipped(CATALOGUE, 500):
        phrases, faults = vetted(text)
        assert all(1 <= each.line <= text.count("\n") + 1 for each in faults)
        message = plural("Checked: {count:,} move", "Checked: {count:,} moves", 77)
        assert "77" in worded(message, Phrasebook([phrases])), text


def test_a_translation_of_no_message_gets_a_note():
    assert vetted(CATALOGUE)[1] == []
    (note,) = vetted(CATALOGUE.replace("Checked", "Cheked"))[1]
    assert (note.code, note.line) == ("unused-translation", 4)


def test_settings_with_a_slip_are_read_or_refused_at_a_line(tmp_path):
    assert codes(checked(tmp_path, {"a.md": "# A", "book.toml": SETTINGS})) == ""
    for text in [*slipped(SETTINGS, 100), SETTINGS.replace("10.5", "9" * 400)]:
        faults = checked(tmp_path, {"a.md": "# A", "book.toml": text}).diagnostics
        assert all(each.code == "bad-setting" and each.span.line for each in faults), text


@pytest.mark.parametrize("typed", ["10.5", '"10.5"', '"10,5 PT"'])
def test_a_type_size_is_in_points(tmp_path, typed):
    report = checked(tmp_path, {"a.md": "# A", "book.toml": SETTINGS.replace("10.5", typed)})
    assert report.book.settings.print.font_size == 10.5


def test_a_flood_of_unknown_keys_is_cut_short(tmp_path):
    keys = "".join(f"key{number} = 1\n" for number in range(2000))
    report = checked(tmp_path, {"a.md": "# A", "book.toml": f'{keys}title = "Kept"'})
    assert (len(report.diagnostics), report.book.settings.title) == (20, "Kept")


def test_two_games_cannot_share_a_name(tmp_path):
    settings = '[games]\nmine = "a:A"\nMine = "b:B"'
    assert codes(checked(tmp_path, {"a.md": "# A", "book.toml": settings})) == "bad-setting"


@pytest.mark.parametrize("typed", ["6” × 9”", "6″x9″", "6 by 9 in.", "6*9 Inches", "15,24x22,86cm"])
def test_a_paper_as_a_printer_lists_it(typed):
    assert paper_size(typed) == pytest.approx((432, 648))


def test_a_notation_keeps_its_own_arrows():
    steps = read_steps("a->b, c->9", "[A-Z]->[A-Z]", lambda match: match[0], "like `a->b`")
    assert [(step.start, step.end) for step in steps] == [(0, 4), (6, 10)]
    assert steps[0].move == "A->B"
