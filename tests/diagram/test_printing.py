import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from donimoes_docs.diagram.model import Arrow, Cell, Diagram, Die, Joint, Marker
from donimoes_docs.diagram.parsing import parse_diagram

FACES = st.sampled_from([*range(19), "?"])


@st.composite
def diagrams(draw):
    columns, lines = draw(st.integers(1, 9)), draw(st.integers(1, 7))
    places = st.tuples(st.integers(0, columns - 1), st.integers(0, lines - 1))
    squares = places.map(lambda at: (at[0] // 2 * 2, at[1] // 2 * 2))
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

    markers = draw(st.dictionaries(squares, st.sampled_from("TEbwSx7"), max_size=3))
    # A marker half a cell over comes from a legend, so its letter stands for one number.
    markers |= {
        at: "TEABCDFGHIJKLMNOPQR"[face]
        for at, face in faces.items()
        if (at[0] % 2 or at[1] % 2) and isinstance(face, int) and draw(st.booleans())
    }
    arrows = [
        Arrow((x1, y1), tuple(legs))
        for (x1, y1), (x2, y2) in draw(st.lists(st.tuples(squares, squares), max_size=2))
        for steps in [[("LR"[x2 > x1], abs(x2 - x1) // 2), ("DU"[y2 > y1], abs(y2 - y1) // 2)]]
        if (legs := [step for step in steps if step[1]])
    ]
    dice = draw(st.dictionaries(squares, st.integers(0, 18), max_size=2))
    queue = draw(st.lists(st.tuples(FACES, FACES), max_size=3))
    assume(faces or markers or dice or arrows or queue)
    diagram = Diagram(
        columns,
        lines,
        tuple(map(Cell._make, faces.items())),
        tuple(joints),
        tuple(map(Marker._make, markers.items())),
        tuple(map(Die._make, dice.items())),
        tuple(arrows),
        tuple(queue),
    )
    options = ["paths", "peak"] if diagram.has_room_for_peak else ["paths"]
    return diagram.showing(*draw(st.sets(st.sampled_from(options))))


@given(diagrams())
def test_any_diagram_prints_as_text_that_parses_back(diagram):
    assert parse_diagram(str(diagram)) == diagram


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
