"""A page of a MkDocs site: how we read its markdown, and how we cut our blocks out of it."""

import re
from dataclasses import dataclass, replace

from donimoes_docs.book.files.source import Excerpt, Source
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.mkdocs.fences import scan

# An admonition, a collapsible block, a tab or a definition. CommonMark takes its body for code.
_CONTAINER = re.compile(r"""(?:!!!|\?\?\?\+?) +\w|===[!+]* +["']|: {1,3}[^ `~]""")
_OUR_ATTRIBUTE = (
    r"(?i)\b(?:puzzle|allow|game|players|time|equipment)\s*=\s*"
    r"""(?:"[^"]*"|'[^']*'|[\w.+–-]+(?:,\s*[\w-]+)*)"""
)


@dataclass(frozen=True)
class HostPage:
    """`source` is the page with its containers opened, which took `margins` from its lines."""

    original: Source
    source: Source
    margins: tuple[int, ...]

    @classmethod
    def of(cls, original: Source) -> "HostPage":
        lines, margins = [], []
        open_bodies: list[int] = []
        meanings: list[int] = []  # These stay, as we read them, with a narrower margin.
        for line, kind in zip(original.tidy_lines, scan(original.tidy_lines), strict=True):
            indent = len(line) - len(line.lstrip(" "))
            while line.strip() and open_bodies and indent < open_bodies[-1]:
                open_bodies.pop()
            margins.append(open_bodies[-1] if open_bodies else 0)
            meanings = [each for each in meanings if each in open_bodies]
            text = "  " * len(meanings) + line[margins[-1] :] if line else ""
            if not kind.is_literal and _CONTAINER.match(line, indent):
                open_bodies.append(indent + 4)
                if line[indent] == ":":
                    meanings.append(indent + 4)
                else:
                    text = "  " * len(meanings) + "<!-- -->"
            lines.append(text)
        return cls(original, replace(original, text="\n".join(lines)), tuple(margins))

    def lines_of(self, start: Span, excerpt: Excerpt) -> range:
        """The lines of a fenced or indented block, counted from 1."""
        first = start.line or 1
        is_fenced = excerpt.line > first
        inside = excerpt.text.count("\n") + bool(excerpt.text)
        return range(first, min(excerpt.line + inside + is_fenced, len(self.margins) + 1))

    def with_stand_ins(
        self,
        stand_ins: dict[range, str],
        endings: dict[int, str],
        headings: list[int],
        words: list[tuple[int, str, str]],
    ) -> str:
        """The markdown with a word in place of each block, and no attribute of ours.

        `endings` are words to put at the ends of some lines. Each of `words` takes the place of
        some text in a line, or with none is a paragraph after it.
        """
        typed = self.original.lines
        lines: list[str | None] = list(typed)
        for number in headings:
            lines[number - 1] = _without_our_attributes(typed[number - 1])
        for number, text, word in words:
            line = lines[number - 1] or ""
            if text:
                lines[number - 1] = line.replace(text, word, 1)
            else:
                last = self._end_of_title(number)
                lines[last - 1] = f"{lines[last - 1]}\n\n{word}\n"
        for number, word in endings.items():
            if not typed[number - 1].lstrip().startswith(("```", "~~~")):
                lines[number - 1] = f"{typed[number - 1]} {word}"
        for block, word in stand_ins.items():
            prefix = self._prefix(block.start)
            blank = re.sub("[^>]", " ", prefix)
            # A second blank line would end a footnote.
            before = f"{blank}\n" * self._has_text(block.start - 1)
            after = f"\n{blank}" * self._has_text(block.stop)
            lines[block.start - 1 : block.stop - 1] = [None] * len(block)
            lines[block.start - 1] = f"{before}{prefix}{word}{after}"
        return "\n".join(line for line in lines if line is not None)

    def _end_of_title(self, number: int) -> int:
        """A heading may be underlined, and a title may be in the front matter."""
        lines = self.original.tidy_lines
        if lines[number - 1].lstrip(" >").startswith("#"):
            return number
        ends = (n for n in range(number, len(lines)) if re.fullmatch(r"(-+|=+|\.{3}) *", lines[n]))
        return next(ends, number - 1) + 1

    def _has_text(self, number: int) -> bool:
        lines = self.original.tidy_lines
        return 0 < number <= len(lines) and bool(lines[number - 1].strip(" >"))

    def _prefix(self, number: int) -> str:
        """What keeps a block inside its list, quote or admonition."""
        line, margin = self.original.tidy_lines[number - 1], self.margins[number - 1]
        if fence := re.search("```|~~~", line):
            return line[: fence.start()]
        quotes = re.match("(?: *>)* ?(?<=> )|", line[margin:])
        return line[: margin + (quotes.end() if quotes else 0)]


def _without_our_attributes(heading: str) -> str:
    text, brace, attributes = heading.rpartition("{")
    rest = re.sub(_OUR_ATTRIBUTE, "", attributes)
    if not brace or rest == attributes:
        return heading
    return text.rstrip() if not rest.strip(" :,}#") else f"{text}{{{rest}"
