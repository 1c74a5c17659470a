"""What the page shows for a worked example. The site, the PDF and the export each lay it out."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from donimoes_docs.diagnostics import Fault
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.messages import Message

if TYPE_CHECKING:
    from donimoes_docs.engine.game.played_hand import Record


class Panel(NamedTuple):
    picture: Picture
    caption: str = ""


@dataclass(frozen=True)
class Panels:
    """Pictures side by side, wrapping where the page is narrow."""

    panels: tuple[Panel, ...]


@dataclass(frozen=True)
class Tally:
    """A small table of plain text."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Remark:
    """A sentence or two of plain text."""

    text: str


@dataclass(frozen=True)
class Stages:
    """A numbered list of plain text."""

    items: tuple[str, ...]


def not_allowed(reason: str) -> Remark:
    return Remark(Message("Not allowed: {reason}.", reason=reason))


Part = Panels | Tally | Remark | Stages


@dataclass(frozen=True)
class Worked:
    """An example block, judged. `parts` show the true results, whatever was claimed.

    A `record` has no parts. `failed_step` is the move that makes it wrong, from 1.
    """

    status: Literal["verified", "wrong", "computed"]
    parts: tuple[Part, ...] = ()
    faults: tuple[Fault, ...] = ()
    failed_step: int | None = None
    record: "Record | None" = None
