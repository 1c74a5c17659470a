import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from donimoes_docs.diagram.model import (
    Arrow,
    Cell,
    Condition,
    Diagram,
    Die,
    Joint,
    Label,
    Marker,
    Region,
)
from donimoes_docs.diagram.text.parsing import parse_diagram

FACES = st.sampled_from([*range(19), "?", "?", "?"])
WORDS = st.text("a ,;()\"'“”\\–ß骨", max_size=12).map(lambda text: " ".join(text.split()) or "a")
CONDITIONS = st.builds(Condition, st.sampled_from(["total", "less", "more"]), st.integers(0, 99))
CONDITIONS |= st.sampled_from(["same", "different", "free"]).map(Condition)


@st.composite
def diagrams(draw):
    columns, lines = draw(st.integers(1, 9)), draw(st.integers(1, 7))
    places = st.tuples(st.integers(0, columns - 1), st.integers(0, lines - 1))
    faces, joints = {}, []

    def is_free(column, line):
        is_clear = all(abs(column - c) > 1 or abs(line - n) > 1 for c, n in faces)
        return is_clear and column < columns and line >= 0

    for first in draw(st.lists(places, max_size=8)):
        second = draw(st.sampled_from([(first[0] + 2, first[1]), (first[0], first[1] - 2)]))
        kind = draw(st.sampled_from(["", *"><^v+*S", "solid", "alone"]))
        ends = [first] if kind == "alone" else [first, second]
        if all(is_free(*end) for end in ends):
            faces |= {end: "#" if kind == "solid" else draw(FACES) for end in ends}
            joints += [Joint(first, second, kind.replace("solid", ""))] * (kind != "alone")

    markers = draw(st.dictionaries(places, st.sampled_from("TEbwSx7"), max_size=3))
    arrows = [
        Arrow((x1, y1), tuple(legs))
        for (x1, y1), (x2, y2) in draw(st.lists(st.tuples(places, places), max_size=2))
        for steps in [[("LR"[x2 > x1], abs(x2 - x1) / 2), ("DU"[y2 > y1], abs(y2 - y1) / 2)]]
        if (legs := [step for step in steps if step[1]])
    ]
    dice = draw(st.dictionaries(places, st.integers(0, 18), max_size=2))
    queue = draw(st.lists(st.tuples(FACES, FACES), max_size=3))
    shades, rings = (tuple(draw(st.sets(places, max_size=3))) for _ in range(2))
    labels = draw(st.dictionaries(places, WORDS, max_size=2))
    somewhere = st.sampled_from(sorted(faces)) | places if faces else places
    letters = draw(st.dictionaries(somewhere, st.sampled_from("TEa"), max_size=5))
    regions = [
        Region(
            letter, draw(CONDITIONS), tuple(sorted(at for at in letters if letters[at] == letter))
        )
        for letter in sorted(set(letters.values()))
    ]
    assume(faces or markers or dice or arrows or queue or shades or rings or labels or regions)
    diagram = Diagram(
        columns,
        lines,
        tuple(map(Cell._make, faces.items())),
        tuple(joints),
        tuple(map(Marker._make, markers.items())),
        tuple(map(Die._make, dice.items())),
        tuple(arrows),
        tuple(queue),
        shades=shades,
        rings=rings,
        labels=tuple(map(Label._make, labels.items())),
        regions=tuple(regions),
    )
    options = ["numerals", "paths", "coordinates", *["peak"] * diagram.has_room_for_peak]
    return diagram.showing(*draw(st.sets(st.sampled_from(options))))


@pytest.mark.slow
@given(diagrams())
def test_any_diagram_prints_as_text_that_parses_back(diagram):
    assert parse_diagram(str(diagram)) == diagram
    assert (
        diagram.in_frame((-1, -2), 20, 20).in_frame((0, 0), diagram.columns, diagram.lines)
        == diagram
    )


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("1|2 3/    ^/x   4", "1|2 3/    ^/    4"),
        ("x x x//x 1 x//x x x", "x//  1//    x"),
        ("x  1|2", "x  1|2"),
        ("A|B/---/pips:A15B10", "E|T/---/pips:T10E15"),
        ("K|2/---/K1", "1|2/---/(0,0)K"),
        (" T|A//1/---/T3/pips:A10", " 3|T//1/---/(0.5,1)T/pips:T10"),
        (" K// Kx//1/---/Kx", "x////1 x/---/(0.5,1)K,(0.5,2)K"),
        ("===/1   2/-   -/3   4", "===/1 2/- -/3 4"),
    ],
)
def test_one_spelling(typed, printed):
    assert str(parse_diagram(typed.replace("/", "\n"))) == printed.replace("/", "\n")
