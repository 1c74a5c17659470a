"""Check a book, then export it."""

from pathlib import Path

from donimoes_docs.check.report import Report
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.export.layout import Layout
from donimoes_docs.publish.export.writer import Writer
from donimoes_docs.publish.png import svgs_to_pngs
from donimoes_docs.publish.publishing import publish


def export_book(source: Path, output: Path, images: str, keep_going: bool) -> Report:
    """`images` is `png` or `svg`."""

    def make(report: Report) -> dict[str, bytes]:
        edition = Edition(report)
        layout = Layout(edition.pages)
        svgs: dict[str, str] = {}
        files = {
            name: Writer(edition, layout, name, images, svgs).file().encode(errors="replace")
            for name in layout.files
        }
        drawn = (
            svgs_to_pngs([*svgs.values()]) if images == "png" else map(str.encode, svgs.values())
        )
        files |= zip(svgs, drawn, strict=True)
        return files | {f"files/{asset.name}": asset.data for asset in report.book.assets}

    return publish(source, output, make, keep_going=keep_going)
