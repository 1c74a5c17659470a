"""One file of an export, as markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from html import escape
from pathlib import PurePosixPath
from typing import assert_never

from donimoes_docs.book import nodes
from donimoes_docs.book.text.slugs import file_slug
from donimoes_docs.messages import in_context
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import (
    Answer,
    Answers,
    Figure,
    Panel,
    Piece,
    printed,
    tile_stem,
)
from donimoes_docs.publish.edition.plain_nodes import (
    Plain,
    caption_lines,
    plain_forms,
    target_lines,
)
from donimoes_docs.publish.export.escaping import (
    as_paragraph,
    code_block,
    escaped,
    indented,
    on_one_line,
)
from donimoes_docs.publish.export.front_matter import front_matter
from donimoes_docs.publish.export.inlines import InlineWriter
from donimoes_docs.publish.export.places import Places, way

_RULERS = {"left": "---", "center": ":-:", "right": "--:"}
_TASKS = {None: "", False: "[ ] ", True: "[x] "}
_BACK = in_context("a link after a solution", "problem")


class MarkdownWriter:
    """Adds the SVG of each picture shown to `pictures` or `tiles`, under its file's name."""

    def __init__(
        self,
        edition: Edition,
        places: Places,
        name: str,
        pictures: dict[str, str],
        tiles: dict[str, str],
    ) -> None:
        self._edition = edition
        self._places = places
        self._name = name
        self._pictures = pictures
        self._tiles = tiles
        self._inlines = InlineWriter(places, name, self._tile)

    def file(self) -> str:
        pieces = self._places.files[self._name]
        chunks = [
            *front_matter(self._edition, self._places.openers[self._name]),
            *self._chunks(pieces),
        ]
        for note, number in self._inlines.notes.items():
            chunks.append(indented(self._blocks(printed(note.blocks)), f"[^{number}]: ", "    "))
        return "\n\n".join(chunks) + "\n"

    def _blocks(self, pieces: Iterable[Piece], gap: str = "\n\n") -> str:
        return gap.join(self._chunks(pieces))

    def _chunks(self, pieces: Iterable[Piece]) -> Iterator[str]:
        before = None
        for piece in plain_forms(pieces, self._edition.words):
            kind = _kind_of_list(piece)
            if kind and kind == before:
                yield "<!-- another list -->"
            before = kind
            chunks = [*filter(None, self._piece(piece))]
            is_centred = chunks and isinstance(piece, nodes.Aligned) and piece.is_centred
            yield from ['<div align="center">', *chunks, "</div>"] if is_centred else chunks

    def _piece(self, piece: Plain) -> Iterator[str]:
        match piece:
            case nodes.Heading(level=level, children=children):
                text = on_one_line(self._inlines.write(children)) if level else ""
                text = re.sub(r"#(?=#*$)", r"\\#", text)
                yield f"{'#' * min(6, level)} {text}" if level else ""
                yield _facts(piece.facts)
            case nodes.Illustration():
                yield from self._illustration(piece)
            case nodes.Callout():
                yield self._callout(piece)
            case nodes.Definitions(entries=entries):
                yield from map(self._definition, entries)
            case nodes.Paragraph(children=children):
                yield as_paragraph(self._inlines.write(children))
            case nodes.ItemList(items=items, tight=tight):
                gap = "\n" if tight and all(map(_is_simple, items)) else "\n\n"
                yield gap.join(
                    _item(i.number, _TASKS[i.is_done] + self._blocks(printed(i.blocks), gap))
                    for i in items
                )
            case nodes.Quote(blocks=blocks):
                yield indented(self._blocks(printed(blocks)), "> ", "> ")
            case nodes.Table(head=head, rows=rows, alignments=alignments):
                cells = [[self._inlines.write(cell) for cell in row] for row in (head, *rows)]
                yield _table(cells, alignments)
            case nodes.CodeBlock(text=text, language=language):
                yield code_block(text, language)
            case nodes.Rule():
                yield "***"
            case nodes.PageBreak():
                pass
            case Figure(panels=panels, source=source):
                yield code_block(source, "") if source else ""
                for panel in panels:
                    yield self._blocks(target_lines(panel.anchor))
                    yield from (self._image(panel), self._blocks(caption_lines(panel.caption)))
            case Answers():
                yield self._answers(piece)
            case _:
                assert_never(piece)

    def _illustration(self, shown: nodes.Illustration) -> Iterator[str]:
        """A plain caption stays the image's title, and any other is a line under it."""
        match shown.children:
            case [nodes.Image(width=None, height=None, title=title)] if not shown.anchor:
                if shown.caption == (nodes.Text(title),):
                    yield self._inlines.write(shown.children)
                    return
        untitled = nodes.Rewriter(
            lambda node: [replace(node, title="") if isinstance(node, nodes.Image) else node]
        )
        line = nodes.Paragraph(shown.span, untitled(shown.children))
        yield from self._chunks([*target_lines(shown.anchor), line, *caption_lines(shown.caption)])

    def _callout(self, callout: nodes.Callout) -> str:
        """GitHub's alert has no title, so a title of the author's is a first line in bold."""
        title = on_one_line(self._inlines.write(callout.title))
        body = self._blocks(printed(callout.blocks))
        if callout.fold:
            # GitHub reads markdown inside a tag only after a blank line.
            if title != nodes.plain_text(callout.title):
                title = f"\n\n{as_paragraph(title)}\n\n"
            opening = f'<details class="{callout.kind}"{" open" * (callout.fold == "open")}>'
            return f"{opening}\n<summary>{title}</summary>\n\n{body}\n\n</details>"
        marker = f"[!{callout.kind.upper()}]"
        if title.lower() != callout.kind:
            bold = self._inlines.write([nodes.Styled("strong", callout.title)])
            marker += f"\n{on_one_line(bold)}\n" if body else f" {title}"
        elif body.startswith(("**", "<strong>")):
            marker += "\n<!-- no title -->\n"
        return indented(f"{marker}\n{body}".rstrip(), "> ", "> ")

    def _definition(self, entry: nodes.Definition) -> str:
        target = (nodes.Target(entry.anchor),) if entry.anchor else ()
        term = as_paragraph(on_one_line(self._inlines.write(target + entry.term)))
        meanings = (self._blocks(printed(each)) or "<!-- -->" for each in entry.meanings)
        return "\n".join([term, *(indented(each, ":   ", "    ") for each in meanings)])

    def _tile(self, tile: nodes.InlineTile) -> str:
        suffix = self._edition.options.images
        name = f"images/tiles/{tile_stem(tile)}.{suffix}"
        self._tiles[name] = self._edition.tile_svg(tile, follow_dark_mode=suffix == "svg")
        return way(self._name, name)

    def _answers(self, answers: Answers) -> str:
        """A numbered list cannot skip a number or hold `1b`. Then each has a bullet and a label."""
        is_numbered = _is_numbered(answers)
        items = [self._answer(answer, is_numbered) for answer in answers.answers]
        return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)

    def _answer(self, answer: Answer, is_numbered: bool) -> str:
        blocks = list(answer.blocks)
        words = [] if is_numbered else [f"**{escaped(answer.label)}**:"]
        if blocks and isinstance(blocks[0], nodes.Paragraph):
            words.append(self._blocks([blocks.pop(0)]))
        if answer.back:
            word = escaped(self._edition.words.text(_BACK))
            words.append(f"([{word}]{self._inlines.target(answer.back.target)})")
        start = f'<a id="{self._places.id_of(answer.anchor)}"></a>' + " ".join(filter(None, words))
        body = "\n\n".join([start, *self._chunks([*blocks, *answer.faults])])
        return _item(int(answer.label) if is_numbered else None, body)

    def _image(self, panel: Panel) -> str:
        stem = file_slug(PurePosixPath(self._name).stem, "diagram")
        suffix = self._edition.options.images
        name = f"images/{stem}-{len(self._pictures) + 1}.{suffix}"
        svg = self._edition.svg(panel.picture, panel.scale, follow_dark_mode=suffix == "svg")
        self._pictures[name] = svg
        return f"![{on_one_line(escaped(panel.picture.alt))}]({way(self._name, name)})"


def _facts(facts: tuple[nodes.Fact, ...]) -> str:
    """The attributes let the line be read back as facts."""
    values = "".join(f' data-{fact.key}="{escape(fact.value)}"' for fact in facts)
    line = " · ".join(f"<b>{escape(fact.label)}:</b> {escape(fact.value)}" for fact in facts)
    return f"<p{values}>{line}</p>".replace("{", "&#123;") if facts else ""


def _kind_of_list(piece: Plain) -> str | None:
    match piece:
        case nodes.ItemList():
            return "bullets" if piece.start is None else "numbers"
        case Answers():
            return "numbers" if _is_numbered(piece) else "bullets"
    return None


def _is_numbered(answers: Answers) -> bool:
    labels = [answer.label for answer in answers.answers]
    first = int(labels[0]) if re.fullmatch("[0-9]{1,8}", labels[0]) else 0
    return labels == [str(first + index) for index in range(len(labels))]


def _is_simple(item: nodes.Item) -> bool:
    return all(isinstance(block, nodes.ItemList) for block in item.blocks[1:])


def _item(number: int | None, markdown: str) -> str:
    marker = "- " if number is None else f"{number}. "
    return indented(markdown, marker, " " * len(marker))


def _table(rows: list[list[str]], alignments: Iterable[str]) -> str:
    head, *body = ([on_one_line(cell).replace("|", "\\|") for cell in row] for row in rows)
    ruler = [_RULERS[alignment] for alignment in alignments]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ruler, *body))
