"""Add lines to an author's file, and keep its encoding, its mark and its line ends."""

from collections.abc import Mapping, Sequence

from donimoes_docs.book.text.decoding import LINE_END, decode
from donimoes_docs.diagnostics import Diagnostic, FileError, Span


def with_lines(data: bytes, name: str, added: Mapping[int, Sequence[str]]) -> bytes:
    """`added` has the lines to put after each line, by its number. `name` is the file's.

    They go before that line's end, so a file with no last line end still has none.
    """
    text, encoding = decode(data, name)
    mark = data.removesuffix(text.encode(encoding))
    ends = [(match.start(), match[0]) for match in LINE_END.finditer(text)]
    # DOS editors end a file with Ctrl-Z.
    ends.append((len(text.removesuffix("\x1a")), ends[-1][1] if ends else "\n"))
    for line in sorted(added, reverse=True):
        at, line_end = ends[min(line, len(ends)) - 1]
        text = text[:at] + "".join(line_end + each for each in added[line]) + text[at:]
    return mark + text.encode(encoding)


def changed_meanwhile(name: str) -> FileError:
    message = "the file was changed during the search, so nothing is written to it"
    return FileError(Diagnostic("bad-output", message, Span(name), ("run the command again",)))
