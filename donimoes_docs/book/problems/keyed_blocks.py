"""Find text that has the shape of an example block, `key: value` lines, but is not in one."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from donimoes_docs.book.model import KeyedBlock
from donimoes_docs.book.nodes import CodeBlock, Paragraph, Table
from donimoes_docs.book.problems.passages import Passage
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Excerpt

_KEY_LINE = re.compile(r"(?m)^ *[A-Za-z][a-z-]{1,15} *: *\S.{0,200}$")
_ODD_SPACE = re.compile(r"[^\S\n ]")
_MARGIN = re.compile(r"(?m)^ *+(?:> ?|- (?=\w+[\w-]*:))++")
# Lines that an editor has run together.
_NEXT_KEY = re.compile(r" (?=[a-z][a-z-]{1,15}: )")
# The most lines between two paragraphs that were once the lines of one block.
_GAP = 4


def find_keyed_blocks(passages: Mapping[Section, list[Passage]]) -> Iterator[KeyedBlock]:
    """A word processor makes a paragraph of each line, so those that follow on are taken as one."""
    for section, found in passages.items():
        runs: list[tuple[Passage, Excerpt]] = []
        end = -_GAP
        for passage in _with_rows_as_lines(found):
            block, excerpt = passage.block, passage.excerpt
            text = _as_lines(passage)
            if not (key := _KEY_LINE.search(text)):
                end = -_GAP
                continue
            line = excerpt.line + text.count("\n", 0, key.start())
            text = text[key.start() :].rstrip(" \n\\`")  # less what is left of a closing fence
            if isinstance(block, Paragraph) and line - end <= _GAP and len(runs[-1][1].text) < 2000:
                first, before = runs.pop()
                joined = before.text + "\n" * max(1, line - end) + text
                runs.append((first, Excerpt(section.source, before.line, joined)))
            else:
                runs.append((passage, Excerpt(section.source, line, text)))
            end = line + text.count("\n") if isinstance(block, Paragraph) else -_GAP
        for first, excerpt in runs:
            if re.search("[0-9]|[A-Z]{2}|[A-Z]d[A-Z]", excerpt.text) and "\n" in excerpt.text:
                is_code = isinstance(first.block, CodeBlock)
                yield KeyedBlock(first.block.span, excerpt, section.puzzle, is_code)


def _as_lines(passage: Passage) -> str:
    """Its text as it may have been in a block, or none if it can hold no key."""
    block, text = passage.block, passage.excerpt.text
    if ":" not in text or not isinstance(block, Paragraph | CodeBlock | Table):
        return ""
    text = _MARGIN.sub("", _ODD_SPACE.sub(" ", text))
    is_run_together = isinstance(block, Paragraph) and "\n" not in text and not text[:1].isupper()
    return _NEXT_KEY.sub("\n", text) if is_run_together else text


def _with_rows_as_lines(passages: list[Passage]) -> Iterator[Passage]:
    """A table of two columns may hold keys and their values, so it is also given as such lines."""
    for block, group in groupby(passages, lambda passage: passage.block):
        cells = list(group)
        yield from cells
        if isinstance(block, Table) and len(block.head) == 2:
            texts = [each.excerpt.text for each in cells]
            rows = zip(texts[::2], texts[1::2], strict=False)
            head, *body = (f"{key.rstrip(':')}: {value}" for key, value in rows)
            # Its first row is a heading, unless that is in lower case, as a key is.
            text = "\n".join([head] * head[0].islower() + body)
            yield cells[0]._replace(excerpt=replace(cells[0].excerpt, text=text))
