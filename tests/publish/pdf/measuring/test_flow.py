"""Where pages are expected to turn."""

from donimoes_docs.publish.pdf.measuring.flow import (
    MeasuredBlock,
    PagePosition,
    Strip,
    solid,
    stacked,
)
from donimoes_docs.publish.pdf.typst_code import NOTHING

TOP = PagePosition(height=100, spacing=5)


def block(height, above=None, below=None):
    return solid(NOTHING, height, above, below)


def test_a_blocks_own_spacing_overrules_that_of_paragraphs():
    assert stacked([block(10), block(10)], 5).height == 25
    assert stacked([block(10, below=2), block(10)], 5).height == 22
    assert stacked([block(10, below=2), MeasuredBlock(NOTHING), block(10, above=8)], 5).height == 28


def test_a_sticky_block_goes_to_the_next_page_with_what_follows():
    end = TOP.after(block(60)).after(stacked([block(10).sticky(), block(30)], 5))
    assert (end.page, end.used, end.gap) == (2, 45, 40)


def test_lines_run_on_unless_they_are_kept_whole():
    lines, start = MeasuredBlock(NOTHING, (Strip(10),) * 6), TOP.after(block(60))
    assert (start.after(lines).used, start.after(lines).gap) == (30, 5)
    assert (start.after(lines.whole()).used, start.after(lines.whole()).gap) == (60, 40)


def test_a_picture_that_fills_its_page_leaves_no_gap():
    end = TOP.after(MeasuredBlock(NOTHING, (Strip(40, ends_page=True),))).after(block(10))
    assert (end.page, end.used, end.gap) == (2, 10, 0)
