"""Words that the host's markdown reader passes through, and that we later turn into HTML."""

import re
from collections.abc import Callable

from donimoes_docs.publish.mkdocs.drawing import BlockDrawer

# It is given the way from the page to the site's root. None if that drawer lacks the thing.
Draw = Callable[[BlockDrawer, str], str | None]

_WORD = "donimoesblock{}end"
_SPAN = "<span data-donimoes={}>{}</span>"
_FOUND = re.compile(
    "|".join(
        [
            f"<p>{_WORD.format('(?P<alone>[0-9]+)')}</p>",
            _WORD.format("([0-9]+)"),
            _SPAN.format("([0-9]+)", "[^<]*"),
        ]
    )
)


class StandIns:
    """Each is drawn once every page is known, as a solution may come before its problem."""

    def __init__(self) -> None:
        self._waiting: dict[str, tuple[Draw, BlockDrawer]] = {}

    def word(self, draw: Draw, so_far: BlockDrawer) -> str:
        """`so_far` knows the pages as they are now, and serves if the final drawer cannot."""
        return _WORD.format(self._number(draw, so_far))

    def span(self, draw: Draw, so_far: BlockDrawer, text: str) -> str:
        """One that reads as `text` in a heading's id and in the host's table of contents."""
        return _SPAN.format(self._number(draw, so_far), "".join(f"&#{ord(c)};" for c in text))

    def _number(self, draw: Draw, so_far: BlockDrawer) -> str:
        number = str(len(self._waiting))
        self._waiting[number] = draw, so_far
        return number

    def drawn(self, html: str, final: BlockDrawer, root: str) -> str:
        def replacement(match: re.Match[str]) -> str:
            if (number := match[match.lastindex or 0]) not in self._waiting:
                return match[0]
            draw, so_far = self._waiting[number]
            made = draw(final, root)
            made = (draw(so_far, root) or "") if made is None else made
            return f"<p>{made}</p>" if match["alone"] and made.startswith("<span") else made

        return _FOUND.sub(replacement, html)
