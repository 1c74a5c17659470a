"""One file of an export, as markdown."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Anchor, Asset, Inline
from donimoes_docs.book.slugs import file_slug
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.diagram.picture import Picture
from donimoes_docs.engine import figure
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.export.escaping import (
    as_paragraph,
    code_block,
    code_span,
    destination,
    escaped,
    indented,
    on_one_line,
)
from donimoes_docs.publish.export.layout import Layout, way
from donimoes_docs.publish.pieces import Answer, Answers, Faults, Gallery, Piece, Pointer

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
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
        self._notes: list[nodes.Footnote] = []

    def file(self) -> str:
        pieces = self._layout.files[self._name]
        chunks = [*self._front_matter(pieces[0]), *self._chunks(pieces)]
        for number, note in enumerate(self._notes, 1):
            chunks.append(indented(self._blocks(note.blocks), f"[^{number}]: ", "    "))
        return "\n\n".join(chunks) + "\n"

    def _front_matter(self, first: Piece) -> Iterator[str]:
        if isinstance(first, nodes.Heading) and not first.level:
            values = {"title": first.text, "description": first.description}
            if first is self._edition.pages[0].heading:
                settings = self._edition.settings
                values |= {"subtitle": settings.subtitle, "author": settings.author}
            lines = [f"{key}: {_yaml(value)}" for key, value in values.items() if value]
            yield "\n".join(["---", *lines, "---"])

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
                text = re.sub(r"#(?=#*$)", r"\\#", on_one_line(self._inlines(children)))
                yield f"{'#' * min(6, level)} {text}"
            case nodes.Paragraph(children=children):
                yield as_paragraph(self._inlines(children))
            case nodes.ItemList(items=items, tight=tight):
                gap = "\n" if tight and all(map(_is_simple, items)) else "\n\n"
                yield gap.join(_item(each.number, self._blocks(each.blocks, gap)) for each in items)
            case nodes.Quote(blocks=blocks):
                yield indented(self._blocks(blocks), "> ", "> ")
            case nodes.Table(head=head, rows=rows, alignments=alignments):
                cells = [[self._inlines(cell) for cell in row] for row in (head, *rows)]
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
            case Answers(answers=answers):
                yield "\n\n".join(map(self._answer, answers))
            case Pointer(is_back=is_back, target=target, key=key):
                link = f"[{'Problem' if is_back else 'Solution'}]{self._target(target)}"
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
                link = f"[{escaped(heading.text)}]{self._target(heading.anchor)}"
                joint = " " if heading.description[:1].islower() else ": "
                about = joint + on_one_line(escaped(heading.description))
                yield f"{'  ' * bool(part)}- {link}{about if heading.description else ''}"

    def _answer(self, answer: Answer) -> str:
        """A bullet and a label, since a numbered list cannot skip a number or hold `1b`."""
        key, label = answer.key, f"**{escaped(answer.label)}**"
        if key.problem:
            label = f"[{label}]{self._target(key.problem.heading.anchor)}"
        is_inline = bool(answer.blocks) and isinstance(answer.blocks[0], nodes.Paragraph)
        body = self._blocks([*answer.blocks, Faults(answer.faults)])
        start = f'<a id="{self._layout.id_of(key.anchor)}"></a>{label}:'
        return _item(None, start + (" " if is_inline else "\n\n") + body)

    def _image(self, picture: Picture, scale: float = 1) -> str:
        stem = file_slug(PurePosixPath(self._name).stem, "diagram")
        name = f"images/{stem}-{len(self._pictures) + 1}.{self._suffix}"
        self._pictures[name] = picture.svg(self._edition.style, scale=scale, follow_dark_mode=True)
        return f"![{on_one_line(escaped(picture.alt))}]({way(self._name, name)})"

    def _target(self, target: Anchor | Asset | str, title: str = "") -> str:
        if isinstance(target, Anchor):
            target = self._layout.address(target, self._name)
        elif isinstance(target, Asset):
            target = way(self._name, f"files/{target.name}")
        return destination(target, title)

    def _inlines(self, inlines: Sequence[Inline]) -> str:
        written = [self._inline(inline) for inline in inlines]
        for index, inline in enumerate(inlines):
            if isinstance(inline, nodes.Styled):
                before = written[index - 1][-1:] if index else ""
                after = "".join(written[index + 1 : index + 2])[:1]
                is_beside_style = any(isinstance(n, nodes.Styled) for n in inlines[index + 1 :][:1])
                written[index] = _styled(
                    inline.style, written[index], before, after, is_beside_style
                )
            elif isinstance(inline, nodes.Footnote | nodes.Code) and index + 1 < len(written):
                written[index + 1] = re.sub(r"^[(:]", r"\\\g<0>", written[index + 1])
        return re.sub(r"\\\n\Z", "<br>", "".join(written))

    def _inline(self, inline: Inline) -> str:
        match inline:
            case nodes.Text(text):
                return escaped(text)
            case nodes.Code(text):
                return code_span(text)
            case nodes.LineBreak():
                return "\\\n"
            case nodes.Styled(children=children):
                return self._inlines(children)
            case nodes.Link(target, children, title):
                return f"[{self._inlines(children)}]{self._target(target, title)}"
            case nodes.Image(asset, alt, title):
                return f"![{escaped(alt)}]{self._target(asset, title)}"
            case nodes.Footnote():
                if inline not in self._notes:
                    self._notes.append(inline)
                return f"[^{self._notes.index(inline) + 1}]"


def _styled(style: str, text: str, before: str, after: str, is_beside_style: bool) -> str:
    """Markdown's own marks where they are sure to be read as marks, and HTML elsewhere."""
    opens = text[:1].isalnum() or (not before.strip() and text[:1] not in " \n*~\\")
    closes = text[-1:].isalnum() or (not after.strip() and text[-1:] not in " \n*~")
    if style in _MARKS and opens and closes and not is_beside_style and before not in ("*", "~"):
        return f"{_MARKS[style]}{text}{_MARKS[style]}"
    return f"<{style}>{text}</{style}>"


def _kind_of_list(piece: Piece) -> str | None:
    if isinstance(piece, nodes.ItemList) and piece.start is not None:
        return "numbers"
    return "bullets" if isinstance(piece, nodes.ItemList | Answers | nodes.Contents) else None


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
    return _styled("em", on_one_line(escaped(text)), "", "", False) if text.strip() else ""


def _fault(fault: Diagnostic) -> str:
    title = f"Error in {fault.label}" if fault.label else "Error"
    words = "; ".join([fault.message, *fault.hints]).replace("`", "")
    return f"> **{on_one_line(escaped(title))}:** {on_one_line(escaped(words))}"


def _yaml(text: str) -> str:
    """JSON's strings are YAML's too."""
    return json.dumps(text, ensure_ascii=not text.isprintable())
