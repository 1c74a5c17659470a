"""Lay out the cells of an HTML table in rows of equal length."""

import re

from donimoes_docs.book.markdown.elements import Element

_MOST_COLUMNS = 40


def grid_of(table: Element) -> list[list[Element | None]]:
    """A cell that spans several leaves the others None. Empty if it is no table, or too wide."""
    grid: list[list[Element | None]] = []
    taken_until: dict[int, int] = {}
    for number, row in enumerate(_rows(table) or ()):
        placed: list[Element | None] = []
        grid.append(placed)
        for cell in row:
            while taken_until.get(len(placed), 0) > number:
                placed.append(None)
            for count in range(_span(cell, "colspan")):
                taken_until[len(placed)] = number + _span(cell, "rowspan")
                placed.append(None if count else cell)
            if len(placed) > _MOST_COLUMNS:
                return []
    width = max(map(len, grid), default=0)
    return [row + [None] * (width - len(row)) for row in grid] if width else []


def spans_several(cell: Element) -> bool:
    return any(cell.attributes.get(name, "1") != "1" for name in ("colspan", "rowspan"))


def _span(cell: Element, name: str) -> int:
    text = cell.attributes.get(name, "")
    return int(text) if re.fullmatch("[1-9][0-9]{0,3}", text) else 1


def _rows(holder: Element) -> list[list[Element]] | None:
    """None if it holds anything but rows of cells."""
    rows: list[list[Element]] = []
    for part in holder.inside:
        if part.name in ("thead", "tbody", "tfoot") and (inner := _rows(part)) is not None:
            rows += inner
        elif part.name == "tr" and part.inside == part.named("td", "th", "comment"):
            rows.append(part.named("td", "th"))
        elif part.name not in ("caption", "colgroup", "col", "comment"):
            return None
    return rows
