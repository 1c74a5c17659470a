"""A book at one printer: its trim, pages and spine, and the choices that the printer lacks."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from donimoes_docs.book.model import Book
from donimoes_docs.book.settings.lengths import INCH, Size, inches, paper_size
from donimoes_docs.book.settings.print_settings import PrintSettings
from donimoes_docs.book.settings.revision_date import revision_date
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, counted
from donimoes_docs.messages import listing
from donimoes_docs.publish.fonts import setting_span
from donimoes_docs.publish.pdf.page_layout import LARGE_TYPE
from donimoes_docs.publish.pictures.print_profile import Inks, PrintProfile
from donimoes_docs.publish.print.pdf_x import PdfX
from donimoes_docs.publish.print.printers import (
    PRINTERS,
    SMALLEST_TYPE,
    THINNEST_LINE,
    Printer,
    Trim,
    stepped,
)

# Printers give metric sizes to a hundredth of an inch.
_ROUNDING = 0.011


@dataclass(frozen=True)
class Order:
    """`asked` is `[print]` with the `flags` of the command line in it. Lengths are in points."""

    book: Book
    asked: PrintSettings
    flags: Collection[str]

    @property
    def printer(self) -> Printer:
        return PRINTERS[self.asked.printer]

    @property
    def trim(self) -> Size:
        return paper_size(self.asked.paper or self.book.settings.paper)

    @property
    def cover_profile(self) -> PrintProfile:
        inks: Inks = "cmyk" if self.printer.takes_cmyk else "rgb"
        return PrintProfile(inks, THINNEST_LINE, SMALLEST_TYPE)

    @property
    def profile(self) -> PrintProfile:
        least_type = LARGE_TYPE if self.asked.large_print else SMALLEST_TYPE
        in_colour = replace(self.cover_profile, least_type=least_type)
        return in_colour if self._is_in_colour else replace(in_colour, inks="grey")

    @property
    def pdf_x(self) -> PdfX | None:
        """Raises FileError."""
        if not self.printer.wants_pdf_x:
            return None
        settings = self.book.settings
        return PdfX(settings.title, revision_date(settings.date))

    def span(self, key: str) -> Span:
        """Where a choice was made. A flag has no line, and nor has a key that is left out."""
        span = setting_span(self.book, key, "print")
        is_typed = span.length == len(key) and key not in self.flags
        return span if is_typed else Span(span.file)

    def refusal(self, key: str, message: str, *hints: str) -> FileError:
        return FileError(Diagnostic("unfit-for-printer", message, self.span(key), hints))

    def check(self) -> None:
        """All that is known before the book is set. Raises FileError."""
        printer = self.printer
        is_fit = any(map(self._has_trim, printer.trims))
        known = [str(_in_points(trim)) for trim in printer.trims]
        if printer.any_trim_within:
            least, most = map(_in_points, printer.any_trim_within)
            sides = zip(least, self.trim, most, strict=True)
            is_fit |= all(a - 0.01 <= side <= b + _ROUNDING * INCH for a, side, b in sides)
            known.insert(0, f"from {least} to {most}")
        if not is_fit:
            hint = f"choose with `--paper` or `paper`: {listing(known, 'or')}"
            raise self.refusal("paper", f"{printer.name} prints no book of {self.trim}", hint)
        if self._is_in_colour and self.asked.stock == "cream":
            message = f"{printer.name} prints colour only on white paper"
            raise self.refusal("stock", message, "choose `--stock white` or `--ink black`")

    def pages(self, printed: int) -> int:
        """With the blank ones that the printer wants at the end. Raises FileError."""
        printer = self.printer
        count = (printed + printer.ends_blank + 1) // 2 * 2
        at_trim = (most for trim, most in printer.most_pages_at.items() if self._has_trim(trim))
        most = next(at_trim, printer.most_pages)[self._paper]
        fewest = printer.fewest_pages[self._paper]
        has = f"the book has {counted(count, 'page')} at {self.trim}, and {printer.name}"
        if count < fewest:
            hints = (
                "add to it, or choose a smaller `--paper`, a larger `font_size` or `recto = true`",
                "with no printer, `donimoes print` makes a handout of any length",
            )
            raise self.refusal("paper", f"{has} needs at least {fewest}", *hints)
        if count > most:
            hint = "split the book, or choose a larger `--paper` or a smaller `font_size`"
            raise self.refusal("paper", f"{has} binds at most {most:,}", hint)
        return count

    def inside_margin(self, pages: int) -> float:
        return stepped(self.printer.inside_margins, pages) * INCH

    def spine(self, pages: int) -> float:
        """Raises FileError."""
        printer, asked = self.printer, self.asked.spine
        if not printer.page_thickness:
            if not asked:
                message = f"{printer.name} gives a spine's width only in its cover template"
                hint = (
                    f"ask its template generator for {pages} pages at {self.trim}, "
                    "and give the width that it shows, like `--spine 0.25in`"
                )
                raise self.refusal("spine", message, hint)
            return asked
        own = (pages * printer.page_thickness[self._paper] + printer.cover_thickness) * INCH
        # A width in `book.toml` is for the printer that needs one.
        return asked if "spine" in self.flags else own

    def spine_type_room(self, pages: int) -> float:
        """How wide a line of type on the spine may be."""
        spine = self.spine(pages)
        room = spine - 2 * stepped(self.printer.spine_margins, spine / INCH) * INCH
        return room if pages >= self.printer.spine_text_from else 0

    def summary(self, pages: int, inside: float, has_spine_text: bool) -> list[str]:
        """What to choose on the printer's form."""
        spine, ink = self.spine(pages), self.asked.ink or "black"
        return [
            f"For {self.printer.name}: {self.trim}, {pages} pages, {ink} ink on "
            f"{self.asked.stock} paper, {'with' if self.printer.bleeds_inside else 'no'} bleed.",
            f"The inside margin is {inches(inside)}. The spine is {inches(spine)}, "
            f"{'with the title on it' if has_spine_text else 'too thin for text'}.",
        ]

    @property
    def _is_in_colour(self) -> bool:
        return self.asked.ink not in ("", "black")

    @property
    def _paper(self) -> str:
        return self.asked.ink if self._is_in_colour else self.asked.stock

    def _has_trim(self, trim: Trim) -> bool:
        return all(abs(a / INCH - b) <= _ROUNDING for a, b in zip(self.trim, trim, strict=True))


def _in_points(trim: Trim) -> Size:
    return Size(trim[0] * INCH, trim[1] * INCH)
