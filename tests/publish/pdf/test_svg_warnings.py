"""An SVG that the PDF cannot draw as a browser does."""

import pytest

from donimoes_docs.book.reading import read_book
from donimoes_docs.publish.pdf import missing_glyphs, unprintable_images

SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'
LABEL = '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml">Quay</p></foreignObject>'


@pytest.fixture
def faults(write):
    def faults(inside, text="# A\n\nSee\nthe ![map](m.svg).", toml=""):
        write("book/m.svg", SVG.format(inside))
        write("book/book.toml", toml)
        book = read_book(write("book/a.md", text).parent)
        return [*missing_glyphs(book), *unprintable_images(book)]

    return faults


@pytest.mark.parametrize(
    ("inside", "code", "named"),
    [
        (LABEL, "unprintable-image", "`foreignObject`"),
        (f"<switch>{LABEL}</switch>", "unprintable-image", "`foreignObject`"),
        ("<flowRoot><flowPara>Quay</flowPara></flowRoot>", "unprintable-image", "`flowRoot`"),
        ('<rect style="fill:var(--c)"/>', "unprintable-image", "`var()`"),
        ('<rect stroke="OKLCH(60% .2 30)"/>', "unprintable-image", "`oklch()`"),
        ('<rect width="calc(100% - 1px)"/>', "unprintable-image", "`calc()`"),
        ("<style>g:not(a){fill: rgb(9 0 0 / 50%)}</style>", "unprintable-image", "`rgb("),
        ("<text>骨牌</text>", "missing-glyph", "`骨` (U+9AA8) or `牌`"),
        ("<text><tspan>a</tspan>&#x9AA8;</text>", "missing-glyph", "`骨`"),
    ],
)
def test_a_loss_is_reported_at_the_images_line(faults, inside, code, named):
    [fault] = faults(inside)
    assert (fault.code, fault.span.line, fault.span.column) == (code, 4, 5)
    assert named in fault.message


@pytest.mark.parametrize(
    "inside",
    [
        f"<switch>{LABEL}<text>Quay</text></switch>",
        "<flowRoot><flowPara/></flowRoot>",
        "<title>骨</title><text>⚀ é fill:var(--c)<title>牌</title></text>",
        '<rect fill="rgb(9 0 0)" id="var(" style="--c:oklch(1 0 0);stroke:hsl(0,9%,9%)"/>',
        "<style>/* fill:var(--c) */ @media (width>1px){rect{fill:var(--c)}}</style>",
    ],
)
def test_what_prints_well_gets_no_warning(faults, inside):
    assert faults(inside) == []


def test_a_cover_and_a_note_are_printed_and_a_linked_file_is_not(faults):
    assert faults(LABEL, "# A", '\ncover = "m.svg"')[0].span.line == 2
    assert faults(LABEL, "A[^1]\n\n[^1]: ![map](m.svg)")[0].span.line == 3
    assert faults(LABEL, "[map](m.svg)") == []
