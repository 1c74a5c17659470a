"""A Bee solution as it is printed: a total, then a heading and a list of flights for each round."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from donimoes_docs.engine.puzzle.notation import MOST_STEPS, read_steps
from donimoes_docs.engine.puzzle.puzzle import Step, Total
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message

Leg = tuple[str, int]

_MOST_NAMED = 12
_FLIGHT = r"([0-9]{1,2})((?:[LRUD][0-9]{1,3})++)"
_FORM = Message("a flight is a die, then each leg's direction and length, like `1R3` or `2D4R1`")
_HEADING = r"""(?ix)
    \b (?: total (?:\s++moves?)? \s*+ :?+ \s*+ (?P<total>[0-9]{1,9}\b)?
         | (?P<round>moves?\s++for) (?:\s++queen)? \s*+ (?P<queen>[0-9]{1,9}\b)? (?:\s*+:)?
           (?: \s*+ none (?= [\s.!,;]*+ (?:total|move|\Z) ) )? )
    (?:\s*+[.!,;])?
"""


class Flight(NamedTuple):
    die: int
    legs: tuple[Leg, ...]

    def __str__(self) -> str:
        return f"{self.die}{''.join(f'{direction}{length}' for direction, length in self.legs)}"

    @property
    def name(self) -> str:
        """For a message. A flight may have any number of legs."""
        return (
            f"{self._replace(legs=self.legs[:_MOST_NAMED])}{'…' * (len(self.legs) > _MOST_NAMED)}"
        )


class Round(NamedTuple):
    """The heading that starts a queen's round. It is not counted as a move."""

    queen: int

    def __str__(self) -> str:
        return f"Moves for {self.queen}:"


Move = Flight | Round


def read_rounds(text: str) -> list[Step[Move] | Total]:
    items: list[Step[Move] | Total] = []
    done = 0
    for heading in re.finditer(_HEADING, text):
        items += _read_flights(text, done, heading.start())
        items.append(_read_heading(heading))
        done = heading.end()
        if len(items) > MOST_STEPS:
            reason = Message("the solution has more than {most:,} parts", most=MOST_STEPS)
            return [*items, Step(Refusal(reason), *heading.span(), counted=False)]
    return items + _read_flights(text, done, len(text))


def _read_heading(match: re.Match[str]) -> Step[Move] | Total:
    if match["total"]:
        return Total(int(match["total"]), *match.span("total"))
    if match["queen"]:
        return Step(Round(int(match["queen"])), *match.span(), counted=False)
    form = "`Moves for 3:`" if match["round"] else "`Total moves: 5.`"
    return Step(
        Refusal(Message("this needs a number, as in {form}", form=form)),
        *match.span(),
        counted=False,
    )


def _read_flights(text: str, start: int, end: int) -> list[Step[Move]]:
    # In `1R1 2 L 5` the 2 is the next die, not a second digit of the leg before it.
    parted = re.sub(r"(?<=[0-9])\s(?=\s*+[0-9])", ",", text[start:end])
    return read_steps(parted, _FLIGHT, _flight, _FORM, offset=start)


def _flight(match: re.Match[str]) -> Move:
    legs = re.findall(r"([LRUD])([0-9]+)", match[2])
    return Flight(int(match[1]), tuple((direction, int(length)) for direction, length in legs))


def write_rounds(moves: Sequence[Move]) -> str:
    rounds: list[tuple[str, list[str]]] = [("", [])]
    for move in moves:
        if isinstance(move, Round):
            rounds.append((f"{move} ", []))
        else:
            rounds[-1][1].append(str(move))
    lines = [f"{head}{', '.join(steps) or 'none'}." for head, steps in rounds if head or steps]
    return "\n".join([f"Total moves: {sum(len(steps) for _, steps in rounds)}.", *lines])
