from posixpath import normpath
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from donimoes_docs.cli import donimoes


class Epub(NamedTuple):
    """An e-book, read back. `files` are named from its package."""

    files: dict[str, bytes]

    @classmethod
    def read(cls, path):
        with ZipFile(path) as archive:
            return cls({n.removeprefix("book/"): archive.read(n) for n in archive.namelist()})

    def find(self, name, tag):
        return fromstring(self.files[name]).findall(f".//{{*}}{tag}")

    @property
    def spine(self):
        return [each.get("idref") for each in self.find("package.opf", "itemref")]

    def everywhere(self, tag):
        return [(name, each) for name in self.spine for each in self.find(name, tag)]

    def stated(self, name):
        return [m.text for m in self.find("package.opf", "meta") if m.get("property") == name]

    def follow(self, name, link):
        page, _, place = link.get("href").partition("#")
        page = normpath(page) if page else name
        [found] = [each for each in self.find(page, "*") if each.get("id") == unquote(place)]
        return page, found


@pytest.fixture(scope="session")
def run():
    return lambda *words: CliRunner().invoke(donimoes, ["ebook", *map(str, words)])


@pytest.fixture(scope="session")
def made(run, tmp_path_factory):
    def made(source, *flags):
        path = tmp_path_factory.mktemp("ebook") / "book.epub"
        result = run(source, "-o", path, *flags)
        assert result.exit_code == 0, result.output
        return Epub.read(path)

    return made
