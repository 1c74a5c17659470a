"""Names for pages and headings that are safe in addresses and in file names."""

import re
import unicodedata
from collections.abc import Iterable

# The site's own files, and the names that Windows keeps for devices.
_RESERVED_PAGES = ["index", "readme", "404", "con", "prn", "aux", "nul"]
_RESERVED_PAGES += [f"{device}{n}" for device in ("com", "lpt") for n in range(10)]
_LONGEST_NAME = 50
_NO_LETTER = re.compile(r"[^\w -]")


def heading_slug(text: str) -> str:
    """As GitHub makes it: letters and digits in lower case, with a hyphen for each space."""
    return _NO_LETTER.sub(_if_accent, text.lower()).replace(" ", "-")


def _if_accent(character: re.Match[str]) -> str:
    return character[0] if unicodedata.category(character[0])[0] == "M" else ""


def file_slug(text: str, otherwise: str) -> str:
    words = heading_slug(text.replace("/", " ")).replace("_", "-").split("-")
    return "-".join(filter(None, words))[:_LONGEST_NAME].rstrip("-") or otherwise


class Slugs:
    """Hands out each slug once. A repeat is numbered as on GitHub: `goal`, `goal-1`, `goal-2`."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._repeats = dict.fromkeys(taken, 0)

    @classmethod
    def for_pages(cls, taken: Iterable[str] = ()) -> "Slugs":
        return cls([*_RESERVED_PAGES, *taken])

    def take(self, wanted: str) -> str:
        slug = wanted
        while slug in self._repeats:
            self._repeats[wanted] += 1
            slug = f"{wanted}-{self._repeats[wanted]}"
        self._repeats[slug] = 0
        return slug
