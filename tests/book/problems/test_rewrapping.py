"""However its problems and examples are labelled and wrapped, a spoilt book fails."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.book.samples import checked

# A puzzle's problems: the board, its answer, and ways to spoil that.
SLIDES = (
    "unmatched",
    [
        ("1|2\n\n  3|4", "12R", ["56R", "12L", "12R, 12R", "12X"]),
        ("5|6\n\n  3|4", "34L", ["12R", "34R", "34l, 34l"]),
        ("0|1\n\n  2|3", "01R, 01L, 01R", ["01R, 01L", "01R, 01U, 01R", "01R 23R 23R"]),
    ],
)
GRIDS = (
    "dominosa",
    [
        ("0 1 1\n\n1 0 0", "0 1|1\n-\n1 0|0", ["0|1 1\n    -\n1|0 0", "0 1|1\n-\n1 0 0"]),
        ("0 0 1\n\n1 1 0", "0|0 1\n    -\n1|1 0", ["0 0 1\n- - -\n1 1 0", "0 0|1\n-\n0 1|1"]),
    ],
)
EXAMPLES = [
    ("khufu", "bid-tiles: 61 42\nbid: 3", "bid-tiles: 61 42\nbid: 7"),
    ("odds", "event: double\nchance: 1/4", "event: double\nchance: 1/5"),
]

WORDS = ["Problem", "Puzzle", "Challenge", "Bonus Problem", "Aufgabe", "Problème", "Задача", "No."]
LABELS = [
    "### {w} {n}",
    "### 🧩 {w} {n}",
    "### 1.{n} {w} {n}",
    "### {w} {n}: Dock",
    "**{w} {n}**",
    "{w} {n}.",
]
ONE = ["Solution", "Answer", "Lösung", "Solución", "Ответ"]
MANY = ["Solutions", "Answer Key", "Lösungen", "Soluciones", "Ответы", "答案"]


def margin(first, rest):
    return lambda text: first + text.replace("\n", "\n" + rest)


def fence(name):
    return lambda text: f"```{name}\n{text}\n```"


WRAPS = [str, margin("> ", "> "), margin("- ", "  "), margin("> - ", ">   ")]
LOSSES = [
    margin("    ", "    "),
    margin("!!! example\n\n    ", "    "),
    lambda text: text.replace("`", "\\`"),
    lambda text: text.replace("`", "\\`").replace("\n", "\n\n"),
]
MOVES = [str, "`{}`".format, "**{}**".format, fence(""), fence("solution"), fence("moves")]
DIAGRAMS = [fence("domino"), fence(""), fence("solution")]


@st.composite
def spoilt_problems(draw):
    """Each problem may have a right `solution` block too, so that none need be missed."""

    def pick(choices):
        return draw(st.sampled_from(choices))

    puzzle, problems = pick([SLIDES, SLIDES, GRIDS])
    word, label, wrap = pick(WORDS), pick(LABELS), pick(WRAPS)
    form = pick(MOVES if puzzle == "unmatched" else DIAGRAMS)
    spoilt = pick(range(len(problems)))
    is_inline = "\n" not in form("")
    places = ["beside", "label", "subheading", "list", "headings"]
    place = pick([*places, "table", "lines", "inline"] if is_inline else places)
    one, is_doubled = pick(ONE), draw(st.booleans())
    front, back = [f"## Docks {{puzzle={puzzle}}}"], []
    for n, (board, right, wrongs) in enumerate(problems, 1):
        answer = form(pick(wrongs) if n == spoilt + 1 else right)
        front += [label.format(w=word, n=n), wrap(fence("domino")(board))]
        front += [fence("solution")(right)] * is_doubled
        front += {
            "beside": [wrap(answer)],
            "label": [f"**{one}**", wrap(answer)],
            "inline": [wrap(f"*{one}:* {answer}")],
            "subheading": [f"#### {one}", wrap(answer)],
        }.get(place, [])
        back += {
            "list": [margin(f"{n}. ", "   ")(answer)],
            "headings": [f"### {pick([one, word])} {n}", wrap(answer)],
            "table": [f"| {n} | {answer} |"],
            "lines": [f"{word} {n}: {answer}"],
        }.get(place, [])
    if place in ("table", "lines", "list"):
        back = [wrap("\n".join(["| # | |\n| - | - |"] * (place == "table") + back))]
    return "\n\n".join([*front, *[f"## {pick(MANY)}"] * bool(back), *back])


@st.composite
def spoilt_examples(draw):
    kind, _, wrong = draw(st.sampled_from(EXAMPLES))
    names = [kind, kind.title(), f"{kind}-example", f"example {kind}", "texas42", "yaml", ""]
    block = draw(st.sampled_from([*map(fence, names), str, lambda t: t.replace("\n", "\n\n")]))(
        wrong
    )
    for change in draw(st.lists(st.sampled_from(WRAPS + LOSSES), max_size=2)):
        block = change(block)
    right = [fence(kind)(text) for kind, text, _ in EXAMPLES]
    return "\n\n".join(["# Games", right[0], "For instance:", block, "And so on.", right[1]])


def test_the_parts_are_right_until_they_are_spoilt(tmp_path):
    parts = [fence(kind)(text) for kind, text, _ in EXAMPLES]
    for puzzle, problems in SLIDES, GRIDS:
        parts.append(f"# Docks {{puzzle={puzzle}}}")
        for n, (board, right, _) in enumerate(problems):
            parts += [f"## Problem {n}", fence("domino")(board), fence("solution")(right)]
    assert checked(tmp_path, "\n\n".join(parts), strict=True).ok


@pytest.mark.slow
@settings(max_examples=300)
@given(book=st.one_of(spoilt_problems(), spoilt_problems(), spoilt_examples()))
def test_a_spoilt_book_fails(tmp_path_factory, book):
    report = checked(tmp_path_factory.getbasetemp() / "spoilt", book)
    assert not report.ok
