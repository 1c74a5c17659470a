import gettext
import io
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.lettering import text_width
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.messages import Message
from donimoes_docs.publish.pictures.font_outlines import fonts_of
from donimoes_docs.publish.pictures.png import svg_to_png


def inked(paint):
    """The box, in cells, of what is drawn on a canvas of 4 by 4."""
    canvas = Canvas(4, 4)
    paint(canvas)
    image = Image.open(io.BytesIO(svg_to_png(canvas.svg("")))).convert("L")
    return pytest.approx([edge / 48 for edge in ImageChops.invert(image).getbbox()], abs=0.07)


@pytest.mark.parametrize(
    ("paint", "box"),
    [
        (lambda c: c.rect(1, 2, 2, 1, fill="ink", radius=0.2), [1, 2, 3, 3]),
        (lambda c: c.circle(2, 1, 0.5, stroke="ink"), [1.5, 0.5, 2.5, 1.5]),
        (lambda c: c.line([(1, 1), (3, 2)]), [1, 1, 3, 2]),
        (lambda c: c.line([(1, 1), (1, 3, 3, 3, 3, 1)]), [1, 1, 3, 2.5]),
        (lambda c: c.polygon([(1, 1), (3, 1), (2, 3)], fill="red"), [1, 1, 3, 3]),
        (lambda c: c.arrow([(1, 1), (3, 1)]), [1, 0.85, 3, 1.15]),
        (lambda c: c.tile(1, 1, 6, 2, upright=True, highlight="bad", dim=True), [1, 1, 2, 3]),
        (lambda c: c.cell(2, 1, 0), [2.05, 1.05, 2.95, 1.95]),
        (lambda c: c.die(1, 1, 3), [1.15, 1.15, 1.85, 1.85]),
    ],
)
def test_each_thing_is_drawn_at_its_place(paint, box):
    assert box == inked(paint)


def test_a_group_moves_scales_and_turns():
    def paint(canvas):
        with canvas.group(2, 1, scale=0.5, turn=90):
            canvas.rect(0, 0, 4, 2, fill="ink")

    assert inked(paint) == [1, 1, 2, 3]


@pytest.mark.parametrize(("anchor", "share"), [("start", 0), ("middle", 0.5), ("end", 1)])
def test_text_is_anchored(anchor, share):
    width = text_width("WAX", 0.9)
    left = 2 - share * width
    box = [left, 1.7, left + width, 2.3]
    assert box == inked(lambda c: c.text(2, 2, "WAX", size=0.9, anchor=anchor))


def lettered(text):
    canvas = Canvas(4, 1)
    canvas.text(0, 0.5, text, anchor="start")
    return canvas.svg("")


def test_text_is_never_markup():
    assert len(ElementTree.fromstring(lettered('"/><a>&'))) == 2


def test_letters_that_we_lack_lose_their_accent_or_show_as_a_question_mark():
    assert lettered("ě骨") == lettered("e?") != lettered("e")


@pytest.mark.parametrize("character", "őłãæΩж♞")
def test_other_letters_come_from_the_shipped_fonts(character):
    canvas = Canvas(4, 1, fonts=fonts_of())
    canvas.text(0, 0.5, character, anchor="start")
    assert canvas.svg("") not in (lettered(character), lettered(""))


def test_text_is_set_smaller_to_fit_its_room():
    assert inked(lambda c: c.text(1, 2, "WAX", size=1.8, anchor="start", room=2)) == [
        *(1, 1.63, 3, 2.37)
    ]


def test_lettering_and_alt_text_are_worded_in_the_books_language():
    class German(gettext.NullTranslations):
        def gettext(self, message):
            return {"Seat {seat}": "Platz {seat}"}[message]

    def picture(words):
        return Picture(4, 1, words, lambda canvas: canvas.text(2, 0.5, words))

    seat = picture(Message("Seat {seat}", seat=2))
    assert seat.svg(translations=German()) == picture("Platz 2").svg()
    assert seat.svg() == picture("Seat 2").svg()


def test_the_table_of_outlines_is_what_the_script_extracts():
    script = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "extract_lettering.py"))
    assert script["TABLE"].read_text(encoding="ascii") == script["table"]()
