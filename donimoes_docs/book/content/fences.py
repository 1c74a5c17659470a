"""Fenced and indented blocks: diagrams, solutions, examples, and code that stays code."""

import re
from dataclasses import replace
from typing import Any

from markdown_it.token import Token

from donimoes_docs.book.markdown.attributes import fence_id
from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import (
    Block,
    BrokenDiagram,
    CodeBlock,
    DiagramBlock,
    ExampleBlock,
    TilesBlock,
)
from donimoes_docs.book.problems.moves import is_answered_by_diagram
from donimoes_docs.book.problems.passages import UNCHECKED
from donimoes_docs.book.structure.headings import title_key
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.diagnostics import (
    Diagnostic,
    Span,
    TextError,
    did_you_mean,
    nearest,
    quoted,
    suggest,
)
from donimoes_docs.diagram.drawing.lettering import backward_notes
from donimoes_docs.diagram.model import OPTIONS, Diagram
from donimoes_docs.diagram.text.parsing import (
    PEAK_NEEDS,
    is_diagram_enough,
    is_nearly_diagram,
    parse_diagram,
)
from donimoes_docs.diagram.text.tile_rows import are_rows, parse_rows
from donimoes_docs.engine.records.text import has_part_of_record
from donimoes_docs.memory import recall
from donimoes_docs.plugins.registry import Catalogue

_WORD = re.compile(r"""([^\s=,{}]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|“([^”]*)”|(\S*)))?""")
# As in markdown, a backslash before anything but punctuation is text.
_ESCAPE = re.compile(r"\\([!-/:-@[-`{-~])")
_INNER_FENCE = re.compile(r"(?m)^[ >]*+(?:(?:\\?`){3,}+|~{3,}+) *+[{.]*+([\w-]+)")
# A box or a table that is ruled in text. No diagram has a corner beside a dash.
_BOX_EDGE = re.compile(r"[+|][-=]{2}|[-=]{2}[+|]|\+-\+|[─━═]")
_KEY = re.compile(r"(?m)^ *[\w-]+ *:")
_DIAGRAM_WORDS = (*OPTIONS, "plain", "source", "caption", "alt", "scale")
_EXAMPLE_WORDS = ("source", "caption", "scale")
_TILES_WORDS = ("numerals", "source", "caption", "alt", "scale")
_VALUED = ("caption", "alt", "scale")
_SCALES = 0.1, 4.0


def block_names(catalogue: Catalogue) -> list[str]:
    """Those that are ours whatever they hold."""
    return ["domino", "solution", *(name for name in catalogue.examples if name != "record")]


def figure_name(info: str, catalogue: Catalogue) -> str | None:
    """The name of a fence that can be a numbered figure. A solution is printed elsewhere."""
    word = _WORD.search(info)
    name = word[1].lower().lstrip(".") if word else ""
    return name if name in ("domino", "tiles") or name in catalogue.examples else None


class Fence:
    """One fenced or indented block of a section. Once it is read, `caption` is its markdown."""

    def __init__(self, token: Token, section: Section, diagnostics: list[Diagnostic]) -> None:
        assert token.map is not None
        self.caption = ""
        self._token = token
        self._section = section
        self._catalogue = section.catalogue
        self._diagnostics = diagnostics
        source, (first, self._end) = section.source, token.map
        self._span = source.span(first + 1)
        self._info = Excerpt(source, first + 1, token.info)
        text = token.content.removesuffix("\n")
        starts_below = token.meta.get("starts_below", token.type == "fence")
        self._excerpt = Excerpt(source, first + 1 + starts_below, text)
        self._words = list(_WORD.finditer(token.info))
        self._name = self._words[0][1].lower().lstrip(".") if self._words else ""
        # Notion gives this name to every block whose author chose none.
        if token.info.lower().split() == ["plain", "text"]:
            self._name = ""

    def read(self) -> Block | Solution:
        self._report_if_unclosed()
        if self._name == "domino":
            return self._diagram(self._options(_DIAGRAM_WORDS))
        if self._name == "solution":
            return Solution(self._span, self._answer(), is_block=True)
        if self._name in self._catalogue.examples and (self._name != "record" or self._is_record):
            options = self._options(_EXAMPLE_WORDS)
            shown = self._section.puzzle, "source" in options, options.get("scale", 1.0)
            block = ExampleBlock(self._span, self._excerpt, self._name, *shown)
            return replace(block, game=self._section.game, house_rules=self._section.house_rules)
        if self._name == "tiles" and are_rows(self._excerpt.text):
            return self._tiles(self._options(_TILES_WORDS))
        if not self._name:
            if diagram := self._unmarked_diagram():
                return diagram
            self._report_if_indented()
        elif meant := self._meant():
            message = f"a {quoted(self._name)} block is published as code, and is not checked"
            self._report("unknown-block", message, self._span, did_you_mean(meant, self._name))
        return CodeBlock(self._span, self._excerpt.text, self._name)

    @property
    def _is_record(self) -> bool:
        return has_part_of_record(self._excerpt.text)

    def _meant(self) -> str | None:
        """The block of ours that the name is a slip for, perhaps with a space in it."""
        joined = "".join(word[1] for word in self._words[:2]).lower()
        names = block_names(self._catalogue) + ["record"] * self._is_record
        if joined in names or self._name in UNCHECKED:
            return joined if joined in names else None
        # A game with no block of its own is shown in records.
        games = {_letters(game) for game in self._catalogue.games if game not in names}
        if _letters(self._name) in games or _letters(joined) in games:
            return "record"
        is_board = self._section.puzzle and _is_board(self._excerpt.text)
        meant = "domino" if is_board else nearest(self._name, names, cutoff=0.75)
        # `drawio` is nearly `draw`, but holds no `key: value` line.
        is_example = meant in self._catalogue.examples
        return None if is_example and not _KEY.search(self._excerpt.text) else meant

    def _report_if_indented(self) -> None:
        """A fence that is indented four spaces is only the text of a block of code."""
        if self._token.type == "fence":
            return
        for fence in _INNER_FENCE.finditer(self._excerpt.text):
            if fence[1].lower() in UNCHECKED:
                return
            if fence[1].lower() in block_names(self._catalogue) + ["record"] * self._is_record:
                message = f"this `{fence[1]}` block is indented, so it is code, and is not checked"
                hint = "start it at the margin"
                self._report("unknown-block", message, self._excerpt.span_of(*fence.span(1)), hint)

    def _report(self, code: str, message: str, span: Span, *hints: str) -> None:
        self._diagnostics.append(Diagnostic(code, message, span, hints))

    def _report_if_unclosed(self) -> None:
        """A fence that runs on hides every problem after it from the checks."""
        token, excerpt = self._token, self._excerpt
        if token.type != "fence":
            return
        inside = excerpt.text.count("\n") + bool(token.content)
        swallowed = re.search(rf"(?m)^ {{0,3}}{token.markup}+ *[A-Za-z]", excerpt.text)
        if excerpt.line + inside > self._end or swallowed:
            message = "this block is not closed, so it swallows what follows"
            hint = f"end it with a line of {token.markup}"
            self._report("unclosed-block", message, self._span, hint)

    def _options(self, known: tuple[str, ...]) -> dict[str, Any]:
        options: dict[str, Any] = {}
        given: dict[str, str] = {}
        for word in self._words[1:]:
            name, span = word[1].lower(), self._info.span_of(*word.span())
            value = _ESCAPE.sub(r"\1", word[2]) if word[2] else word[3] or word[4] or word[5]
            if self._name != "solution" and word[0] == f"#{fence_id(self._token.info) or ' '}":
                continue
            if (first := given.setdefault(name, word[0])) != word[0] and name in _VALUED:
                message = f"`{name}` is given twice, as {quoted(first)} and {quoted(word[0])}"
                self._report("bad-option", message, span, "remove one")
            elif name not in known:
                message = f"{quoted(name)} is not an option of a `{self._name}` block"
                self._report("bad-option", message, span, suggest(name, known))
            elif name in _VALUED and ((value is None and word.lastindex == 1) or _unquoted(word)):
                self._report("bad-option", f'`{name}` needs a value, as in `{name}="…"`', span)
                break
            elif name == "scale" and not (value := _scale(value or "")):
                message = f"`scale` takes a number from {_SCALES[0]} to {_SCALES[1]:g}"
                self._report("bad-option", message, span)
            elif name == "caption":
                self.caption = word[2] or value or ""
            else:
                options[name] = value or ""
        return options

    def _diagram(self, options: dict[str, Any]) -> DiagramBlock | BrokenDiagram:
        try:
            return self._block(recall(parse_diagram, self._excerpt.text), options)
        except TextError as error:
            return self._broken(error)

    def _unmarked_diagram(self) -> DiagramBlock | BrokenDiagram | None:
        try:
            diagram = recall(parse_diagram, self._excerpt.text)
        except TextError as error:
            if _BOX_EDGE.search(self._excerpt.text) or not is_nearly_diagram(self._excerpt.text):
                return None
            return self._broken(error, "if this is not a diagram, put it in a `text` fence")
        return self._block(diagram, {}) if is_diagram_enough(diagram) else None

    def _broken(self, error: TextError, *hints: str) -> BrokenDiagram:
        for fault in error.faults:
            if self._excerpt.text.strip():
                self._diagnostics.append(self._excerpt.diagnostic(fault, *hints))
            else:
                self._report(fault.code, fault.message, self._span)
        return BrokenDiagram(self._span, self._excerpt)

    def _block(self, diagram: Diagram, options: dict[str, Any]) -> DiagramBlock:
        self._diagnostics += backward_notes((each.text for each in diagram.labels), self._span)
        shown: list[str] = [option for option in OPTIONS if option in options]
        if "peak" in shown and not diagram.has_room_for_peak:
            self._report("bad-option", PEAK_NEEDS, self._span)
            shown.remove("peak")
        if "plain" not in options:
            titles = [title_key(each.text) for each in self._section.outwards()]
            shown += self._catalogue.implied_options(diagram, self._section.puzzle, titles)
        diagram = diagram.showing(*shown) if shown else diagram
        puzzle = self._section.puzzle
        return DiagramBlock(self._span, self._excerpt, diagram, *_as_figure(options), puzzle)

    def _tiles(self, options: dict[str, Any]) -> TilesBlock:
        try:
            rows = parse_rows(self._excerpt.text)
        except TextError as error:
            self._broken(error, "if these are not tiles, put them in a `text` fence")
            rows = ()
        self._diagnostics += backward_notes((row.name for row in rows), self._span)
        numerals = "numerals" in options
        return TilesBlock(self._span, self._excerpt, rows, *_as_figure(options), numerals)

    def _answer(self) -> Excerpt | DiagramBlock | BrokenDiagram:
        """Under no known puzzle, it is a diagram if it reads as one."""
        options = self._options(_DIAGRAM_WORDS)
        is_diagram = is_answered_by_diagram(self._catalogue, self._section.puzzle)
        if is_diagram is None:
            is_diagram = _is_board(self._excerpt.text)
        return self._diagram(options) if is_diagram else self._excerpt


def _as_figure(options: dict[str, Any]) -> tuple[str, float, bool]:
    return options.get("alt", ""), options.get("scale", 1.0), "source" in options


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)


def _is_board(text: str) -> bool:
    try:
        return is_diagram_enough(parse_diagram(text))
    except TextError:
        return False


def _unquoted(word: re.Match[str]) -> bool:
    """Whether a value opens a quotation and never closes it."""
    return (word[5] or "").startswith(('"', "'", "“"))


def _scale(text: str) -> float | None:
    if not re.fullmatch(r"[0-9]{0,4}\.?[0-9]{1,4}%?", text):
        return None
    scale = float(text.rstrip("%")) / (100 if text.endswith("%") else 1)
    return scale if _SCALES[0] <= scale <= _SCALES[1] else None
