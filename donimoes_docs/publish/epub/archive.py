"""The zip file that an EPUB is, and how we know one of ours."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from donimoes_docs.publish.writing.seals import sealed
from donimoes_docs.publish.writing.single_file import refuse_unless_sealed, write_file, writing

_SIGNATURE = b"Written by donimoes ebook"
_UNIX, _READABLE = 3, 0o100644
_PACKED_ALREADY = ".png", ".jpeg", ".gif"


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no time or system of its own, so that the same files give the same bytes."""
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in {"mimetype": b"application/epub+zip", **files}.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _READABLE << 16
            is_stored = name == "mimetype" or name.endswith(_PACKED_ALREADY)
            archive.writestr(entry, content, ZIP_STORED if is_stored else ZIP_DEFLATED)
    return data.getvalue()


def write_epub(path: Path, data: bytes) -> None:
    """Replace only an e-book of ours that nobody has changed."""
    with writing(path):
        is_ours = path.is_file() and _is_signed_and_unchanged(path)
    if not is_ours:
        refuse_unless_sealed(path, ".epub")
    write_file(path, sealed(data, ".epub"))


def _is_signed_and_unchanged(path: Path) -> bool:
    """Our first e-books have a signature and no seal. A file put in since has a time of its own."""
    try:
        with ZipFile(path) as archive:
            times = {entry.date_time for entry in archive.infolist()}
            return archive.comment == _SIGNATURE and times == {ZipInfo().date_time}
    except (BadZipFile, ValueError, NotImplementedError):
        return False
