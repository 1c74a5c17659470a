"""The `blurb`, which is markdown, as paragraphs for a back cover or a shop's page."""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode


@dataclass(frozen=True)
class StyledText:
    """Its `styles` are any of `em`, `strong`, `s` and `code`. A line break is a run of `\\n`."""

    text: str
    styles: tuple[str, ...]


@dataclass(frozen=True)
class BlurbParagraph:
    """`marker` is an item's bullet or number, and `depth` counts the lists and quotes round it."""

    runs: tuple[StyledText, ...]
    marker: str
    depth: int

    def __str__(self) -> str:
        return f"{self.marker} {''.join(run.text for run in self.runs)}".strip()


def read_blurb(text: str) -> list[BlurbParagraph]:
    """Whatever a cover cannot show, such as a tag or an image, stays as it was typed."""
    # Settings are often indented, which must not make them code.
    unread = ["code", "fence", "hr", "html_block", "html_inline", "image"]
    parser = MarkdownIt("commonmark").enable("strikethrough").disable(unread)
    return [*_paragraphs(SyntaxTreeNode(parser.parse(text)), "", 0)]


def _paragraphs(holder: SyntaxTreeNode, marker: str, depth: int) -> Iterator[BlurbParagraph]:
    first = int(holder.attrs.get("start", 1)) if holder.type == "ordered_list" else 1
    for number, node in enumerate(holder.children, first):
        if node.type == "inline":
            styles = ("strong",) if holder.type == "heading" else ()
            yield BlurbParagraph(tuple(_runs(node, styles)), marker, depth)
        elif node.type == "list_item":
            own = f"{number}." if holder.type == "ordered_list" else "•"
            yield from _paragraphs(node, own, depth + 1)
        else:
            yield from _paragraphs(node, marker, depth + (node.type == "blockquote"))
        marker = ""


def _runs(holder: SyntaxTreeNode, styles: tuple[str, ...]) -> Iterator[StyledText]:
    for node in holder.children:
        if node.type == "link":
            yield from _runs(node, styles)
            if node.markup != "autolink":
                yield StyledText(f" ({node.attrs['href']})", styles)
        elif node.children:
            yield from _runs(node, styles if node.tag in styles else (*styles, node.tag))
        elif node.type == "code_inline":
            yield StyledText(node.content, (*styles, "code"))
        else:
            yield StyledText(
                {"softbreak": " ", "hardbreak": "\n"}.get(node.type, node.content), styles
            )
