"""How the rules of any puzzle or game say no."""

from dataclasses import dataclass, field
from typing import Any

from donimoes_docs.diagram.model import Square


@dataclass(frozen=True)
class Refusal:
    """Why a move, a board or an answer is not allowed, and the table squares at fault.

    `attempt` is the state that a refused move would have led to, for a `move` block to draw.
    """

    reason: str
    cells: tuple[Square, ...] = ()
    attempt: Any = field(default=None, compare=False, repr=False)


class Typo(Refusal):
    """The move names no one piece or square that is there. So it shows no rule being broken."""
