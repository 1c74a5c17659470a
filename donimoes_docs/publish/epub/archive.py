"""The zip file that an EPUB is, and how we know one of ours."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from donimoes_docs.publish.safe_writing import refusal, writing

# An editor that saves the book again writes a new archive without this.
_SIGNATURE = b"Written by donimoes ebook"
_UNIX, _READABLE = 3, 0o100644


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no time or system of its own, so that the same files give the same bytes."""
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        archive.comment = _SIGNATURE
        for name, content in {"mimetype": b"application/epub+zip", **files}.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _READABLE << 16
            archive.writestr(entry, content, ZIP_STORED if name == "mimetype" else ZIP_DEFLATED)
    return data.getvalue()


def refuse_if_not_ours(path: Path) -> None:
    """A file that we did not write may be somebody's only copy."""
    with writing(path):
        if path.is_file() and path.stat().st_size and not _is_signed(path):
            message = "this file would be replaced, and `donimoes ebook` did not write it"
            raise refusal(path, message, "move it, or choose another name with -o")


def _is_signed(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return archive.comment == _SIGNATURE
    except (BadZipFile, ValueError, NotImplementedError):
        return False
