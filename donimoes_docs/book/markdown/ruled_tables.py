"""Tables whose columns are lined up by eye, as pandoc writes them: simple, multiline and grid.

Each becomes the tokens of an ordinary table.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise, takewhile
from typing import NamedTuple

from markdown_it.rules_block import StateBlock

_COLUMNS = re.compile(r" *+--++(?: ++--++)++ *+")
_EDGE = re.compile(r" *+---++ *+")
_BORDER = re.compile(r" *+\+(?::?[-=]++:?\+)++ *+")
_OTHER_BLOCK = re.compile(r" *+(?:```|~~~|<!--|#{1,6} \S)")
_CONTAINER = re.compile(r" *+(?:>|[-+*] \S|[0-9]{1,9}[.)] \S)")
# Short rows are padded, so without a limit a small file could make millions of cells.
_MOST_COLUMNS = 40


class _Line(NamedTuple):
    number: int
    text: str


class _Table(NamedTuple):
    """A row is one line or several. `end` is the number of the line after the table."""

    rule: str
    head: list[_Line]
    rows: list[list[_Line]]
    end: int


def ruled_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A block rule of markdown-it."""
    if not (_may_be_rule(state, start) or _may_be_rule(state, start + 1)):
        return False
    lines = _lines(state, start, end)
    first = next(lines, None)
    if first is None:
        return False
    is_ruled = _EDGE.fullmatch(first.text) or _COLUMNS.fullmatch(first.text)
    read = _grid if _BORDER.fullmatch(first.text) else _multiline if is_ruled else _simple
    table = read(first, lines)
    if table is None or len(_columns(table.rule)) > _MOST_COLUMNS:
        return False
    if len(table.rule) - len(table.rule.lstrip()) - state.blkIndent >= 4:
        return False
    if not silent:
        _push(state, table, start)
        state.line = table.end
    return True


def _may_be_rule(state: StateBlock, line: int) -> bool:
    return state.src.startswith(("--", "+"), state.bMarks[line] + state.tShift[line])


def _lines(state: StateBlock, start: int, end: int) -> Iterator[_Line]:
    """As far as another block, or the end of the list item or quote."""
    for number in range(start, end):
        margin = state.tShift[number]
        text = state.src[state.bMarks[number] + margin : state.eMarks[number]].rstrip()
        if text and (state.sCount[number] < state.blkIndent or _OTHER_BLOCK.match(text)):
            return
        yield _Line(number, text and " " * margin + text)


def _simple(head: _Line, lines: Iterator[_Line]) -> _Table | None:
    """A line of headings, a run of dashes under each, and a line for each row."""
    rule = next(lines, None)
    if not (rule and _COLUMNS.fullmatch(rule.text)) or _CONTAINER.match(head.text):
        return None
    body, closing = _until_rule(takewhile(lambda line: line.text, lines))
    if not (body and _is_lined_up([head, *body], rule.text)):
        return None
    return _Table(rule.text, [head], [[line] for line in body], (closing or body[-1]).number + 1)


def _multiline(top: _Line, lines: Iterator[_Line]) -> _Table | None:
    """Rules above and below, and perhaps no headings. If blank lines part the rows, cells wrap."""
    head, rule = _until_rule(lines) if _EDGE.fullmatch(top.text) else ([], top)
    if not (rule and _COLUMNS.fullmatch(rule.text)) or not all(line.text for line in head):
        return None
    body, closing = _until_rule(lines)
    if not (closing and body and body[0].text and _is_lined_up(head + body, rule.text)):
        return None
    rows = [[line] for line in body]
    if not all(line.text for line in body):
        rows = [list(row) for is_row, row in groupby(body, lambda line: bool(line.text)) if is_row]
    return _Table(rule.text, head, rows, closing.number + 1)


def _grid(top: _Line, lines: Iterator[_Line]) -> _Table | None:
    """Cells boxed in by `+`, `-` and `|`. A border of `=` ends the headings."""
    rule, end = top.text, top.number
    head: list[_Line] = []
    rows: list[list[_Line]] = []
    row: list[_Line] = []
    for line in lines:
        if row and _BORDER.fullmatch(line.text):
            if "=" in line.text and not (head or rows):
                head, rule = row, line.text
            else:
                rows.append(row)
            row, end = [], line.number + 1
        elif line.text.lstrip().startswith("|") and line.text.endswith("|"):
            row.append(line)
        else:
            break
    return _Table(rule, head, rows, end) if rows and not row else None


def _until_rule(lines: Iterator[_Line]) -> tuple[list[_Line], _Line | None]:
    found: list[_Line] = []
    for line in lines:
        if _EDGE.fullmatch(line.text) or _COLUMNS.fullmatch(line.text):
            return found, line
        found.append(line)
    return found, None


def _columns(rule: str) -> list[tuple[int, int]]:
    return [run.span() for run in re.finditer("[-=:]+", rule)]


def _offsets(text: str) -> list[int]:
    """Where each character starts to the eye, and where the last ends."""
    widths = (
        0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF")
        for each in text
    )
    return list(accumulate(widths, initial=0))


def _is_lined_up(lines: list[_Line], rule: str) -> bool:
    """Whether these are rows, and not prose beside a rule that was typed as `--- ---`."""
    starts = [start for start, _ in _columns(rule)]
    if len(starts) > _MOST_COLUMNS:
        return False
    parted = [
        line for line in lines[:2] if "  " in line.text.strip() or line.text.startswith("   ")
    ]
    return any(any(_cells(line.text, rule)[1:]) for line in parted)


def _cells(text: str, rule: str) -> list[str]:
    """A word is never cut: it belongs to the column that it starts in."""
    columns, offsets = _columns(rule), _offsets(text)
    if "+" in rule:
        walls = {columns[0][0] - 1, *(end for _, end in columns)}
        text = "".join(
            " " if each == "|" and (offsets[n] in walls or n == len(text) - 1) else each
            for n, each in enumerate(text)
        )
    ends = [start - 1 for start, _ in columns[1:]]
    cells: list[list[str]] = [[] for _ in columns]
    for word in re.finditer("[^ ]+", text):
        cells[bisect_right(ends, offsets[word.start()])].append(word[0])
    return [" ".join(words) for words in cells]


def _alignments(table: _Table) -> Iterator[str]:
    """A grid says with colons. In the others, the first line stands to one side of the dashes."""
    text = (table.head or table.rows[0])[0].text
    inked = {
        place
        for each, span in zip(text, pairwise(_offsets(text)), strict=True)
        for place in range(*span)
        if each != " "
    }
    for start, end in _columns(table.rule):
        if "+" in table.rule:
            is_right = table.rule[end - 1] == ":"
            yield ("center" if table.rule[start] == ":" else "right") if is_right else "left"
        elif start in inked or inked.isdisjoint(range(start, end)):
            yield "left"
        else:
            yield "right" if end - 1 in inked else "center"


def _push(state: StateBlock, table: _Table, start: int) -> None:
    alignments = list(_alignments(table))
    state.push("table_open", "table", 1).map = [start, table.end]
    for part, tag, rows in ("thead", "th", [table.head]), ("tbody", "td", table.rows):
        state.push(f"{part}_open", part, 1)
        for row in rows:
            place = [row[0].number, row[-1].number + 1] if row else [start, start + 1]
            opening = state.push("tr_open", "tr", 1)
            opening.map, opening.meta = place, {"is_ruled": True}
            lines = [_cells(line.text, table.rule) for line in row]
            for column, alignment in enumerate(alignments):
                state.push(f"{tag}_open", tag, 1).attrs = {"style": f"text-align:{alignment}"}
                inline = state.push("inline", "", 0)
                inline.content = "\n".join(cells[column] for cells in lines).strip()
                inline.map, inline.children = place, []
                state.push(f"{tag}_close", tag, -1)
            state.push("tr_close", "tr", -1)
        state.push(f"{part}_close", part, -1)
    state.push("table_close", "table", -1)
