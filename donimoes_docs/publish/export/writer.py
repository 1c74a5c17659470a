"""One file of an export, as markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import PurePosixPath

from donimoes_docs.book import nodes
from donimoes_docs.book.slugs import file_slug
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.diagram.picture import Picture
from donimoes_docs.engine.examples import figure
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.export.escaping import (
    as_paragraph,
    code_block,
    escaped,
    indented,
    on_one_line,
    styled,
)
from donimoes_docs.publish.export.front_matter import front_matter
from donimoes_docs.publish.export.inlines import InlineWriter
from donimoes_docs.publish.export.layout import Layout, way
from donimoes_docs.publish.pieces import Answer, Answers, Faults, Gallery, Piece, Pointer

_RULERS = {"left": "---", "center": ":-:", "right": "--:"}


class Writer:
    """Adds the SVG of each picture that it shows to `pictures`, under the image file's name."""

    def __init__(
        self, edition: Edition, layout: Layout, name: str, suffix: str, pictures: dict[str, str]
    ) -> None:
        self._edition = edition
        self._layout = layout
        self._name = name
        self._suffix = suffix
        self._pictures = pictures
        self._inlines = InlineWriter(layout, name)

    def file(self) -> str:
        pieces = self._layout.files[self._name]
        chunks = [
            *front_matter(self._edition, self._layout.openers[self._name]),
            *self._chunks(pieces),
        ]
        for note, number in self._inlines.notes.items():
            chunks.append(indented(self._blocks(note.blocks), f"[^{number}]: ", "    "))
        return "\n\n".join(chunks) + "\n"

    def _blocks(self, pieces: Iterable[Piece], gap: str = "\n\n") -> str:
        return gap.join(self._chunks(pieces))

    def _chunks(self, pieces: Iterable[Piece]) -> Iterator[str]:
        before = None
        for piece in pieces:
            kind = _kind_of_list(piece)
            if kind and kind == before:
                yield "<!-- another list -->"
            before = kind
            yield from filter(None, self._piece(piece))

    def _piece(self, piece: Piece) -> Iterator[str]:
        match piece:
            case nodes.Heading(level=level, children=children) if level:
                text = re.sub(r"#(?=#*$)", r"\\#", on_one_line(self._inlines.write(children)))
                yield f"{'#' * min(6, level)} {text}"
            case nodes.Paragraph(children=children):
                yield as_paragraph(self._inlines.write(children))
            case nodes.ItemList(items=items, tight=tight):
                gap = "\n" if tight and all(map(_is_simple, items)) else "\n\n"
                yield gap.join(_item(each.number, self._blocks(each.blocks, gap)) for each in items)
            case nodes.Quote(blocks=blocks):
                yield indented(self._blocks(blocks), "> ", "> ")
            case nodes.Table(head=head, rows=rows, alignments=alignments):
                cells = [[self._inlines.write(cell) for cell in row] for row in (head, *rows)]
                yield _table(cells, alignments)
            case nodes.CodeBlock(text=text, language=language):
                yield code_block(text, language)
            case nodes.BrokenDiagram(excerpt=excerpt):
                yield code_block(excerpt.text, "")
            case nodes.Rule():
                yield "***"
            case nodes.DiagramBlock():
                yield code_block(piece.excerpt.text, "") if piece.shows_source else ""
                yield self._image(self._edition.picture(piece), piece.scale)
                yield _caption(piece.caption)
            case nodes.ExampleBlock():
                parts = self._edition.report.examples[piece].parts
                yield code_block(piece.excerpt.text, "") if piece.shows_source or not parts else ""
                yield from (chunk for part in parts for chunk in self._part(part))
                yield _caption(piece.caption)
            case nodes.Contents():
                yield "\n".join(self._contents())
            case Gallery(cards=cards):
                for card in cards:
                    faults = Faults(card.faults)
                    yield from self._chunks([card.heading, *card.blocks, *card.pointers, faults])
            case Answers():
                yield self._answers(piece)
            case Pointer(is_back=is_back, target=target, key=key):
                link = f"[{'Problem' if is_back else 'Solution'}]{self._inlines.target(target)}"
                yield link + " (the printed one is wrong)" * (key.is_wrong and not is_back)
            case Faults(diagnostics=diagnostics):
                yield from map(_fault, diagnostics)

    def _part(self, part: figure.Part) -> Iterator[str]:
        match part:
            case figure.Panels(panels=panels):
                for panel in panels:
                    yield from (self._image(panel.picture), _caption(panel.caption))
            case figure.Tally(head=head, rows=rows):
                yield _table([[*map(escaped, row)] for row in (head, *rows)], ["left"] * len(head))
            case figure.Stages(items=items):
                yield "\n".join(_item(n, as_paragraph(escaped(t))) for n, t in enumerate(items, 1))
            case figure.Remark(text=text):
                yield as_paragraph(escaped(text))

    def _contents(self) -> Iterator[str]:
        for part, entries in groupby(self._edition.contents, lambda entry: entry.part):
            if part:
                yield f"- {as_paragraph(escaped(part.text))}"
            for heading, _ in entries:
                link = f"[{escaped(heading.text)}]{self._inlines.target(heading.anchor)}"
                joint = " " if heading.description[:1].islower() else ": "
                about = joint + on_one_line(escaped(heading.description))
                yield f"{'  ' * bool(part)}- {link}{about if heading.description else ''}"

    def _answers(self, answers: Answers) -> str:
        """A numbered list cannot skip a number or hold `1b`. Then each has a bullet and a label."""
        is_numbered = _is_numbered(answers)
        items = [self._answer(answer, is_numbered) for answer in answers.answers]
        return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(items)

    def _answer(self, answer: Answer, is_numbered: bool) -> str:
        key, blocks = answer.key, list(answer.blocks)
        words = [] if is_numbered else [f"**{escaped(answer.label)}**:"]
        if blocks and isinstance(blocks[0], nodes.Paragraph):
            words.append(self._blocks([blocks.pop(0)]))
        if key.problem:
            words.append(f"([problem]{self._inlines.target(key.problem.heading.anchor)})")
        start = f'<a id="{self._layout.id_of(key.anchor)}"></a>' + " ".join(filter(None, words))
        body = "\n\n".join([start, *self._chunks([*blocks, Faults(answer.faults)])])
        return _item(int(answer.label) if is_numbered else None, body)

    def _image(self, picture: Picture, scale: float = 1) -> str:
        stem = file_slug(PurePosixPath(self._name).stem, "diagram")
        name = f"images/{stem}-{len(self._pictures) + 1}.{self._suffix}"
        style, is_svg = self._edition.style, self._suffix == "svg"
        self._pictures[name] = picture.svg(style, scale=scale, follow_dark_mode=is_svg)
        return f"![{on_one_line(escaped(picture.alt))}]({way(self._name, name)})"


def _kind_of_list(piece: Piece) -> str | None:
    match piece:
        case nodes.ItemList():
            return "bullets" if piece.start is None else "numbers"
        case Answers():
            return "numbers" if _is_numbered(piece) else "bullets"
        case nodes.Contents():
            return "bullets"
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


def _caption(text: str) -> str:
    return styled("em", on_one_line(escaped(text)), "", "", False) if text.strip() else ""


def _fault(fault: Diagnostic) -> str:
    title = f"Error in {fault.label}" if fault.label else "Error"
    words = "; ".join([fault.message, *fault.hints]).replace("`", "")
    return f"> **{on_one_line(escaped(title))}:** {on_one_line(escaped(words))}"
