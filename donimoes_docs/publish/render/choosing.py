"""Find the one figure of a book that an author asks for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from donimoes_docs.book.nodes import Anchor, Heading, Node, children, every
from donimoes_docs.book.text.slugs import heading_slug
from donimoes_docs.diagnostics import counted, nearest, quoted
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import (
    Box,
    Figure,
    IndexList,
    PlayableProblem,
    RecordPlayer,
    TableOfContents,
)

_MOST_LISTED, _MOST_PLACES = 200, 5


class ChoiceError(ValueError):
    """The message says why no one picture is meant, and what can be asked for."""


@dataclass(eq=False)
class Choice:
    """An example's first figure stands for it. `moves` are a problem's solution, or a record.

    `anchors` are its own, if it has one, and then those of the headings that it is the first under.
    """

    figure: Figure
    moves: PlayableProblem | RecordPlayer | None
    anchors: list[Anchor] = field(default_factory=list)


def choose(edition: Edition, only: str | None, *, with_moves: bool) -> Choice:
    """`only` is an id, perhaps after its page's name and `#`. Raises ChoiceError."""
    found = [*_choices(edition, with_moves)]
    noun = "record or solution in moves" if with_moves else "picture"
    if not found:
        raise ChoiceError(f"there is no {noun} here.")
    if only is None:
        if len(found) == 1:
            return found[0]
        several = counted(len(found), "animation" if with_moves else "picture")
        raise ChoiceError(f"there are {several} here. {_how_to_choose(found)}")

    page, _, typed = only.rpartition("#")
    ids = typed, heading_slug(typed.replace(":", "-"))
    named = [c for c in found if any(a.id in ids and page in ("", a.page) for a in c.anchors)]
    if len(named) == 1:
        return named[0]
    if named:
        places = (f"{a.page}#{a.id}" for each in named for a in each.anchors if a.id in ids)
        raise ChoiceError(f"several pages have {quoted(only)}. Name one of: {', '.join(places)}")
    meant = nearest(typed, [anchor.id for each in found for anchor in each.anchors])
    guess = f": did you mean `{meant}`?" if meant else "."
    raise ChoiceError(f"{quoted(only)} leads to no {noun}{guess} {_how_to_choose(found)}")


def _choices(edition: Edition, with_moves: bool) -> Iterator[Choice]:
    for page in edition.pages:
        waiting: list[Heading] = []  # the headings above here that have had no picture yet
        for node in _headings_and_figures([page.heading, *page.pieces]):
            if isinstance(node, Heading):
                waiting = [*(each for each in waiting if each.depth < node.depth), node]
            elif (choice := _choice(node)) and (choice.moves or not with_moves):
                choice.anchors += (each.anchor for each in reversed(waiting))
                waiting = []
                yield choice


def _headings_and_figures(nodes: list[Node]) -> Iterator[Heading | Figure | Box]:
    for node in nodes:
        if isinstance(node, Heading | Figure | Box):
            yield node
        elif not isinstance(node, TableOfContents | IndexList):
            yield from _headings_and_figures(children(node))


def _choice(node: Figure | Box) -> Choice | None:
    if isinstance(node, Box):
        figure = next(every(Figure, node.blocks), None)
        anchors = [node.anchor] if node.anchor else []
        return Choice(figure, node.player, anchors) if figure else None
    posed = node.posed if node.posed and isinstance(node.posed.solution, str) else None
    return Choice(node, posed, [panel.anchor for panel in node.panels if panel.anchor])


def _how_to_choose(found: list[Choice]) -> str:
    uses = Counter(anchor.id for each in found for anchor in set(each.anchors))
    anchors = [each.anchors[0] for each in found if each.anchors]
    ids = [each.id if uses[each.id] == 1 else f"{each.page}#{each.id}" for each in anchors]
    lines = ["Give --only one of these ids:"] if ids else []
    lines += [f"  {each}" for each in ids[:_MOST_LISTED]] + ["  …"] * (len(ids) > _MOST_LISTED)
    if nameless := [each.figure.span for each in found if not each.anchors]:
        places = ", ".join(str(span._replace(column=None)) for span in nameless[:_MOST_PLACES])
        lines.append(f"These have no id: {places}" + ", …" * (len(nameless) > _MOST_PLACES))
        lines.append("To give one an id, put it on the fence, as in ```domino {#opening}")
    return "\n".join(lines)
