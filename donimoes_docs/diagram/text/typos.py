"""One slip of a finger can upset many characters of a grid. Keep one fault for each slip."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from donimoes_docs.diagram.model import Place

# In `1+2|3` the fault shows at the `|`, and the slip can upset a joint under the 1.
_REACH = 3


class Symptom(NamedTuple):
    """`lines` is where the slip may be, for what goes wrong between lines and not within one."""

    at: Place
    code: str
    message: str
    hints: tuple[str, ...] = ()
    lines: tuple[int, ...] = ()


def causes(symptoms: Iterable[Symptom]) -> Iterator[Symptom]:
    """Those that no other explains. A character too many or too few moves the rest of its line."""
    upset_from: dict[int, int] = {}
    seen: set[Place] = set()
    for symptom in sorted(symptoms, key=lambda s: (bool(s.lines), -s.at[1], s.at[0])):
        column, line = symptom.at
        if not symptom.lines:
            upset_from.setdefault(line, column - _REACH)
            if (column - 1, line) not in seen:
                yield symptom
            seen.add(symptom.at)
        elif all(column < upset_from.get(each, column + 1) for each in symptom.lines):
            upset_from.update(dict.fromkeys(symptom.lines, -1))
            yield symptom
