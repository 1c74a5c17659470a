"""What a run asks for, beyond what the book says."""

from dataclasses import dataclass

from donimoes_docs.book.settings.lengths import paper_size
from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.messages import listing

IMAGES = ("png", "svg")


@dataclass(frozen=True, kw_only=True)
class Options:
    """With no `paper` or `style`, the book's own setting holds. `images` is for pictures as files.

    Errors are always marked at their places. An edition that `is_preview` is for the author alone:
    it marks warnings too, and a solution's faults at its problem as well.
    """

    pdf: bool = True
    paper: str | None = None
    booklet: bool = False
    style: str | None = None
    images: str = "png"
    strict: bool = False
    keep_going: bool = False
    is_preview: bool = False

    def __post_init__(self) -> None:
        if self.paper is not None:
            paper_size(self.paper)
        for name, choices in ("style", STYLES), ("images", IMAGES):
            if (value := getattr(self, name)) is not None and value not in choices:
                raise ValueError(f"the {name} must be {listing(choices, 'or')}, not {value!r}")
