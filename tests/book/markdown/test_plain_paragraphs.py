"""A paragraph with no markup takes a short cut past markdown-it."""

from itertools import product

from markdown_it import MarkdownIt

from donimoes_docs.book.markdown.parser import _parser


def test_lines_are_joined_and_broken_as_markdown_it_would():
    theirs = MarkdownIt("commonmark")
    for gap in product(["", " ", "\t", "\n", "\xa0"], repeat=4):
        text = "a{0}b{0}c".format("".join(gap))
        ours = _parser().parse(text, {"depth": 0})
        assert theirs.renderer.render(ours, theirs.options, {}) == theirs.render(text), gap
