"""Find diagrams and blocks that markdown has taken for prose, rules and headings."""

import re
from collections.abc import Iterator

from donimoes_docs.book.markdown.elements import Document
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import Diagnostic

_CELL = r"[0-9A-Za-z?#]"
_ROW = re.compile(rf"[ >]*({_CELL}(?:(?:[|<>+*S]| +){_CELL})*) *")
_JOINTS = r"[ >]*[-–−~^v+*](?: +[-–−~^v+*])* *"
_NO_FENCE = re.compile(
    r"""(?i)(?:[ >*_+-]|[0-9]+[.)])*+((?:\\?`){2,}|(?:\\?~){2,}|['´‘’"“”]{3,}) ?[{.]*+([\w\\-]+)"""
    r"""(?: +\w+=.*|[ }*_\\]*)"""
)
# Longer than any diagram's row, and a pattern's memory grows with the line that it matches.
_LONGEST_ROW = 1000


def stray_blocks(
    source: Source, document: Document, after_line: int, blocks: list[str]
) -> Iterator[Diagnostic]:
    """A warning for each mistyped fence, and each run of lines that read as a diagram's rows."""
    lines = [line[:_LONGEST_ROW] for line in source.tidy_lines]
    for block in range(1, after_line + 1), *document.lines_not_prose:
        lines[block.start - 1 : block.stop - 1] = ["in a block"] * len(block)

    run: list[int] = []
    for index, line in enumerate([*lines, "the end"]):
        if not line:
            continue
        fence = _NO_FENCE.fullmatch(line)
        name = fence[2].replace("\\", "") if fence else ""
        if name.lower() in blocks:
            message = "markdown reads this block as text, so it is not checked"
            hint = f"start it with ```{name}, not indented, with no backslash and no other backtick"
            yield Diagnostic("unknown-block", message, source.span(index + 1), (hint,))
        if _ROW.fullmatch(line) or (run and re.fullmatch(_JOINTS, line)):
            run.append(index)
        elif line.strip(" >"):
            if run and _is_diagram([lines[each] for each in run]):
                yield Diagnostic(
                    "diagram-in-text",
                    "this looks like a diagram, but markdown reads it as text",
                    source.span(run[0] + 1),
                    ("put it in a fence: a line of ```domino before it, and one of ``` after",),
                )
            run = []


def _is_diagram(lines: list[str]) -> bool:
    rows = [match[1] for match in map(_ROW.fullmatch, lines) if match]
    if not any(re.search("[0-9#]", row) for row in rows):
        return False
    is_indented = any(line.startswith("    ") for line in lines)
    if any(re.search("[|<>+*]" if is_indented else r"\|", row) for row in rows):
        return True
    return len(rows) > 1 and (len(rows) < len(lines) or all(" " in row for row in rows))
