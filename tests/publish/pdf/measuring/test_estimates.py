"""Python's estimate of each kind of block is near to the height that the templates give it."""

import pytest

from donimoes_docs.book.settings.lengths import paper_size
from donimoes_docs.check.checking import check_book
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import TableOfContents
from donimoes_docs.publish.pdf.blocks import BlockWriter
from donimoes_docs.publish.pdf.measuring.room import type_area
from donimoes_docs.publish.pdf.page_layout import lay_out
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_project import MAIN, typst_project

WORDS = "Each player draws **seven** tiles, such as [1|2], and stands them on `edge`. "
BOARD = "1|2 3|4\n\n5|6 0|0\n"
BLOCKS = {
    "paragraphs": f"{WORDS * 5}\n\n{WORDS * 9}",
    "forced breaks": "One\\\ntwo\\\nthree",
    "a long word": "W" * 200,
    "headings": f"Text.\n\n## {'Long title ' * 7}\n\nText.\n\n### Short\n\nText.",
    "lists": f"- {WORDS * 2}\n- Two\n  1. Three\n  2. {WORDS}\n\nText.\n\n1. Loose\n\n2. Items",
    "a quote": f"> {WORDS * 4}\n>\n> Again.",
    "a callout": f"> [!TIP]\n> {WORDS * 4}\n>\n> Again.",
    "definitions": f"Bone\n: {WORDS * 2}\n\nPip\n: A spot.",
    "a listing": "```text\n" + "typed\n" * 12 + "```",
    "a table": "| a | b |\n|-|-|\n" + f"| One | {WORDS * 2} |\n" * 4,
    "a diagram": f'```domino caption="Four tiles"\n{BOARD}```',
    "a diagram and its source": f"```domino source\n{BOARD}```",
    "an example": '```draw caption="Two moves"\nplay: 12, 23\n```',
}


@pytest.mark.parametrize("kind", BLOCKS)
def test_the_estimate_is_within_a_line(write, kind):
    edition = Edition(check_book(write("a.md", f"# Rules\n\n{BLOCKS[kind]}\n")))
    layout = lay_out(edition.settings.print, paper_size("a5"))
    references, area = TypstNames(edition), type_area(layout, edition)
    pieces = [each for each in edition.pages[0].pieces if not isinstance(each, TableOfContents)]
    block = BlockWriter(references, area).blocks(pieces, area)
    measured = f"measure(block(width: area.width, {block.code.code})).height.pt()"
    main = f'#import "book.typ": *\n#show: book\n#context [#metadata((pt: {measured}))<height>]'
    with typst_project(references, None) as project:
        project.configure(layout)
        project.compiler.add(references.files | {MAIN: main.encode()})
        [height] = project.compiler.query(MAIN, "height")
    assert block.height == pytest.approx(height["pt"], abs=1.4 * layout.type)
