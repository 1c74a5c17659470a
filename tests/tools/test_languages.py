import re
from gettext import NullTranslations

import pytest

from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.diagrams import diagram_picture
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.examples.figure import Panels, Tally
from donimoes_docs.messages import worded
from donimoes_docs.tools.dungeon import example as dungeon
from donimoes_docs.tools.odds import example as odds


class Blanked(NullTranslations):
    """A language with no letters: any that are left were never translated."""

    def gettext(self, message):
        return " ".join(re.findall(r"\{.*?\}", message)) + "*"

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


def words_of(part, monkeypatch):
    if not isinstance(part, Panels):
        is_table = isinstance(part, Tally)
        return (
            [cell for row in (part.head, *part.rows) for cell in row] if is_table else [part.text]
        )
    words = []
    monkeypatch.setattr(Canvas, "text", lambda self, x, y=0, text="", **_: words.append(text))
    for picture, caption in part.panels:
        picture.svg()
        words += [picture.alt, caption]
    return words


@pytest.mark.parametrize(
    ("tool", "text"),
    [
        *((dungeon, f"seed: {seed}") for seed in range(4)),
        (odds, "pool: 2d6\nevent: total 7 or not (has 1 and double)"),
        (odds, "pool: petition\nevent: total 12"),
        (odds, "pool: d28"),
    ],
)
def test_every_word_for_the_reader_is_a_message(tool, text, monkeypatch):
    words = [word for part in tool.judge_block(text).parts for word in words_of(part, monkeypatch)]
    left = re.findall("[A-Za-z]+", " ".join(worded(word, Blanked()) for word in words))
    assert set(left) <= {"petition", "d"}, "only a pool's name is as it was typed"


def test_so_is_every_word_of_a_diagrams_alt_text():
    diagram = parse_diagram(
        "1>2 ?|? #\n\n3S4 A ? 5\n        +\n?|1 A   6\n---\n(0,0)b\ndice:(1,0)2\n"
        'arrows:(0,0)R1U1\nshade:(0,0)\nring:(0,0)\nlabel:(0,0)"7"\nregions:A=(0,0)\n'
        "show:paths,numerals\n===\n1\n-\n2"
    )
    alt = worded(diagram_picture(diagram, highlight=[(0, 0)]).alt, Blanked())
    assert set(re.findall("[A-Za-z]+", alt)) == {"A"}
