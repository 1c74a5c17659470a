"""Every file of an export."""

from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.export.places import Places
from donimoes_docs.publish.export.writer import MarkdownWriter
from donimoes_docs.publish.pictures.png import picture_files


def export_files(edition: Edition) -> dict[str, bytes]:
    places = Places(edition.pages)
    svgs: dict[str, str] = {}
    tiles: dict[str, str] = {}
    files = {
        name: MarkdownWriter(edition, places, name, svgs, tiles).file().encode(errors="replace")
        for name in places.files
    }
    files |= picture_files(svgs | tiles)
    return files | {f"files/{asset.name}": asset.data for asset in edition.book.assets}
