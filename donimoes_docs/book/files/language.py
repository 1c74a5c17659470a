"""A book's language: our catalogues for it, and the book's own in its `_locale` folder."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from gettext import NullTranslations
from pathlib import Path

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.text.decoding import decode, read_bytes
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import Diagnostic, Fault, FileError, Span, quoted
from donimoes_docs.languages.phrasebook import ENGLISH_RULE, Phrasebook, Phrases
from donimoes_docs.languages.shipped import SHIPPED, fallbacks, shipped
from donimoes_docs.messages import Translations

FOLDER = "_locale"
MOST_BYTES = 2_000_000
_MOST_FAULTS = 50
_CHARSET = re.compile(r'(?i)"Content-Type:[^\r\n]{0,40}charset=([\w-]{1,40})')


@dataclass(frozen=True, eq=False)
class Language:
    """`own` are the book's catalogues, the closest first. `ours` names the one behind them."""

    own: tuple[tuple[Source, Phrases], ...] = ()
    ours: str = ""

    @property
    def own_words(self) -> str:
        return " ".join(w for _, each in self.own for forms in each.forms.values() for w in forms)

    def translations(self, context: str = "") -> Translations:
        """With a `context`, only its messages are sure to be translated, which is quicker."""
        catalogues = [phrases for _, phrases in self.own]
        catalogues += [shipped(self.ours, context)] if self.ours else []
        return Phrasebook(catalogues) if catalogues else NullTranslations()


ENGLISH = Language()


def read_language(
    tag: str, public: PublicFiles, named_at: Span, diagnostics: list[Diagnostic]
) -> Language:
    """`pt-BR` falls back to `pt`, and then to English."""
    tags = fallbacks(tag)
    ours = tags[-1] if tags[-1] in SHIPPED else ""
    files: dict[str, Path] = {}
    with suppress(OSError):
        files = {
            path.name.lower().replace("_", "-"): path
            for path in sorted((public.folder / FOLDER).iterdir())
        }
    paths = [files[name] for each in tags if (name := f"{each}.po") in files]
    own = []
    for path in public.among(paths, diagnostics):
        try:
            source = open_catalogue(path)
        except FileError as error:
            diagnostics.append(error.diagnostic)
            continue
        phrases, faults = _vetted(source.text, ours)
        own.append((source, phrases))
        for fault in faults[:_MOST_FAULTS]:
            span = source.span(fault.line)
            diagnostics.append(Diagnostic(fault.code, fault.message, span, fault.hints))
    # As in `pl.po.txt`, which Notepad makes, or `pl_PL.po` for a book in `pl`.
    misnamed = [path for name, path in files.items() if re.split("[-. ]", name)[0] == tags[-1]]
    if misnamed and not paths:
        message = f"this file is not read: the book's catalogue is `{FOLDER}/{tag}.po`"
        diagnostics.append(
            Diagnostic("unused-translation", message, Span(readable(str(misnamed[0]))))
        )
    if not (ours or paths or tags[-1] == "en"):
        message = f"we have no translation into {quoted(tag)}, so our own words stay English"
        hint = f"`donimoes new DIR --language {tag}` writes `{FOLDER}/{tag}.po` for you to fill in"
        diagnostics.append(Diagnostic("unknown-language", message, named_at, (hint,)))
    return Language(tuple(own), ours)


@lru_cache(maxsize=4)
def _vetted(text: str, ours: str) -> tuple[Phrases, list[Fault]]:
    """A preview, or a MkDocs site, reads the same catalogue many times."""
    from donimoes_docs.languages.validation import vetted

    rule = shipped(ours, "Plural-Forms").rule if ours else ENGLISH_RULE
    return vetted(text, rule, _charset(text))


def open_catalogue(path: Path) -> Source:
    name = readable(str(path))
    data = read_bytes(path, name)
    if len(data) > MOST_BYTES:
        message = f"the file holds {len(data):,} bytes, and a catalogue's limit is {MOST_BYTES:,}"
        raise FileError(Diagnostic("too-large", message, Span(name)))
    try:
        text = decode(data, name).clean
    except FileError as error:
        # An editor may save as UTF-8 and leave the header, so its charset counts only now.
        try:
            text = decode(data.decode(_charset(data.decode("latin-1"))).encode(), name).clean
        except UnicodeError:
            raise error from None
    return Source(path, name, f"{FOLDER}/{readable(path.name)}", text)


def _charset(text: str) -> str:
    """The one that a catalogue's header declares, or else UTF-8."""
    match = _CHARSET.search(text)
    declared = match[1] if match else "utf-8"
    try:
        # Windows saves its own superset under this name, with quotes and dashes for controls.
        "".encode(charset := re.sub("(?i)^iso-?8859-1$", "cp1252", declared))
    except (LookupError, ValueError):
        return "utf-8"
    return charset
