"""A game's legal moves in a few lines, even where there are hundreds."""

import re
from collections.abc import Iterator, Sequence

from donimoes_docs.cli.terminal import wrapped

_MOST_IN_FULL = 20
_MOST_ENDINGS = 36
# Two tiles such as 62 and 63 are no run of numbers.
_SHORTEST_NUMBER_RUN = 11
_SQUARE = re.compile(r"([a-z])([0-9]+)")


def in_full(moves: Sequence[str], lead: str = "") -> str:
    """Wrapped so that no move is split between lines."""
    text = ", ".join(move.replace(" ", "\0") for move in moves)
    return wrapped(lead + text).replace("\0", " ")


def in_brief(moves: Sequence[str]) -> str:
    """Many moves are grouped by how they start, and starts with the same endings share a line."""
    if len(moves) <= _MOST_IN_FULL:
        return in_full(moves, "Legal moves: ")
    endings: dict[str, list[str]] = {}
    for move in moves:
        start, ending = _split(move)
        endings.setdefault(start, []).append(ending)
    starts: dict[tuple[str, ...], list[str]] = {}
    for start, ends in endings.items():
        starts.setdefault(tuple(ends), []).append(start)
    lines = [_group(names, ends) for ends, names in starts.items()]
    title = f"Legal moves ({len(moves):,}; `moves` lists each, `moves {moves[0].split()[0]}` some):"
    return "\n".join([title, *lines])


def _split(move: str) -> tuple[str, str]:
    """Before the first square or, with none, after the first word."""
    words = move.split()
    at = next((i for i, word in enumerate(words) if i and _SQUARE.fullmatch(word)), 1)
    return " ".join(words[:at]), " ".join(words[at:])


def _group(starts: Sequence[str], endings: Sequence[str]) -> str:
    if not any(endings):
        return in_full(starts, "  ")
    runs = list(_runs(endings))
    if len(runs) > _MOST_ENDINGS:
        runs = [*runs[:6], f"and so on ({len(endings):,} in all)"]
    return in_full(runs, f"  {' | '.join(starts)} + ")


def _runs(endings: Sequence[str]) -> Iterator[str]:
    """`0 to 100` for numbers in a row, and `a1 to h1` for squares in a row."""
    first = 0
    for index, ending in enumerate(endings):
        if index + 1 < len(endings) and endings[index + 1] == _next_after(ending):
            continue
        run = endings[first : index + 1]
        if len(run) >= (_SHORTEST_NUMBER_RUN if ending.isdigit() else 3):
            yield f"{run[0]} to {ending}"
        else:
            yield from run
        first = index + 1


def _next_after(ending: str) -> str | None:
    if square := _SQUARE.fullmatch(ending):
        return chr(ord(square[1]) + 1) + square[2]
    return str(int(ending) + 1) if ending.isdigit() else None
