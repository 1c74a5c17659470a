"""A book's settings, from `book.toml`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from datetime import datetime
from pathlib import Path
from typing import Any

from donimoes_docs.book.settings.isbn import without_label
from donimoes_docs.book.settings.print_settings import (
    PRINT_KEYS,
    PrintSettings,
    Unfit,
    paper,
    print_value,
    string,
    switch,
)
from donimoes_docs.book.settings.revision_date import read_date
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import ALLOWABLE, ERRORS, Diagnostic, Span, nearest, quoted, suggest
from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.diagram.text.sections import SPACES
from donimoes_docs.messages import listing

FILE_NAME = "book.toml"
LANGUAGE = r"[A-Za-z]{2,3}(?:[-_][A-Za-z0-9]{2,8})*"

_RIGHT_TO_LEFT = (
    r"(?i)(?:ar|arc|ckb|dv|fa|he|ks|ps|sd|syr|ug|ur|yi)(?:-(?![a-z]{4}\b)|$)"
    r"|[a-z]+-(?:arab|hebr|nkoo|syrc|thaa)\b"
)
_MOST_CHARACTERS = 200_000
# Finding each one's line means reading the file again.
_MOST_FAULTS = 20
_REPEATED = re.compile("Cannot (?:declare|overwrite|redefine|mutate)")  # tomllib's words
_NAMED = r"""\s*(?:(?P<table>\[[^][,]+\])\s*(?:#|$)|(?P<key>[\w."'-]+)\s*=)"""
# TOML's reader takes quadratic memory for a dotted key.
_DEEP_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}"""
# TOML knows no such spaces. Those between two words can only be in a string, and are kept.
_ODD_SPACE = rf"""(?<![^\s=,"'\[\]{{}}])[{SPACES}]|[{SPACES}](?![^\s=,#"'\[\]{{}}])"""
_SYNONYMS = {"license": "licence", "lang": "language", "url": "site_url", "plugins": "puzzles"}
_CHOICES = {"style": STYLES, "play": ("built-in", "all", "off")}
_FORMS = {
    "language": (LANGUAGE, "a language tag such as `en` or `pt-BR`"),
    "site_url": (r"https?://[^\s/?#\[\]]+[^\s?#]*", "an address that starts with `https://`"),
}


@dataclass(frozen=True)
class Settings:
    """Each field but `folder` is a key of `book.toml`. Paths are relative to `folder`."""

    folder: Path
    title: str = ""
    subtitle: str = ""
    author: str = ""
    language: str = ""
    licence: str = ""
    isbn: str = ""
    date: datetime | None = None
    cover: str = ""
    site_url: str = ""
    paper: str = "letter"
    style: str = "classic"
    chapters: tuple[str, ...] = ()
    fonts: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    puzzles: Mapping[str, str] = field(default_factory=dict)
    games: Mapping[str, str] = field(default_factory=dict)
    numerals: bool = False
    play: str = "built-in"
    studio: bool = False
    print: PrintSettings = field(default_factory=PrintSettings)

    @property
    def printed_isbn(self) -> str:
        return without_label(self.isbn)

    @property
    def direction(self) -> str:
        """A script in the language's tag, as in `ku-Arab`, counts for more than the language."""
        return "rtl" if re.match(_RIGHT_TO_LEFT, self.language) else "ltr"


_LISTS = ("chapters", "fonts", "include", "allow")
_KEYS = [each.name for each in fields(Settings) if each.name != "folder"]


def read_settings(source: Source, diagnostics: list[Diagnostic]) -> Settings:
    """A key with a fault is reported, and keeps its default."""

    def read(table: dict[str, Any], value_of: Callable[[str, Any], Any], name: str) -> Any:
        values, most = {}, len(diagnostics) + _MOST_FAULTS
        for key, value in table.items():
            if len(diagnostics) >= most and key not in (*_KEYS, *PRINT_KEYS):
                continue
            try:
                values[key] = value_of(key, value)
            except Unfit as unfit:
                message, *hints = unfit.args
                span = find_setting(source, key, name)
                diagnostics.append(Diagnostic("bad-setting", message, span, tuple(hints)))
        return values

    values = read(_parse(source, diagnostics), _value, "")
    values["print"] = PrintSettings(**read(values.get("print", {}), _print_value, "print"))
    return Settings(source.path.parent, **values)


def find_setting(source: Source, word: str, table: str = "") -> Span:
    """Where a key, or failing that a quoted value, is typed. TOML's reader keeps no places.

    The lines from the heading of a `table` on are tried first.
    """
    escaped = re.escape(word)
    lines = [*enumerate(source.tidy_lines, 1)]
    start = (find_setting(source, table).line or 1) - 1 if table else 0
    key = rf"""^[\s\["']*(?:print\.)?({escaped})["']?\s*[=.\]]"""
    for pattern in key, rf"""["']({escaped})["']""":
        for number, line in lines[start:] + lines[:start]:
            if word in line and (match := re.search(pattern, line)):
                return source.span(number, match.start(1), len(word))
    return source.span(1)


def why_not_allowed(code: str) -> tuple[str, ...] | None:
    """A message and hints, if `code` is not a warning or a note that an author may accept."""
    if code in ALLOWABLE:
        return None
    if code in ERRORS:
        return (f"`{code}` is an error that cannot be allowed",)
    return f"{quoted(code)} is not a warning's code", suggest(code, ALLOWABLE)


def _parse(source: Source, diagnostics: list[Diagnostic]) -> dict[str, Any]:
    import tomllib

    if len(source.text) > _MOST_CHARACTERS:
        size = f"{len(source.text):,} characters, and the limit is {_MOST_CHARACTERS:,}"
        diagnostics.append(Diagnostic("too-large", f"the settings hold {size}", source.span(1)))
        return {}
    text = re.sub(_ODD_SPACE, " ", source.text)
    try:
        if re.search(_DEEP_KEY, text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        message = "the settings nest past the limit of 50 levels"
        diagnostics.append(Diagnostic("too-deep", message, source.span(1)))
    except ValueError as error:
        place = re.search(r" \(at (?:line (\d+), column (\d+)|end of document)\)", str(error))
        line = int(place[1]) if place and place[1] else len(source.text.rstrip().split("\n"))
        cause = str(error)[: place.start() if place else 100]
        span = Span(source.name, line, int(place[2]) if place and place[2] else None)
        message = f"this is not valid TOML: {cause[:1].lower()}{cause[1:]}"
        fault = Diagnostic("bad-setting", message, span, _hints(source.lines[line - 1]))
        diagnostics.append((_REPEATED.match(cause) and _repeat(source, line)) or fault)
    return {}


def _repeat(source: Source, last_line: int) -> Diagnostic | None:
    """For the table or key that ends on that line, and was given before."""
    for line in range(last_line, 0, -1):
        if named := re.match(_NAMED, source.lines[line - 1]):
            name = quoted(named["table"] or named["key"])
            hint = (
                f"move the settings below this line up to the first {name}, and remove this line"
                if named["table"]
                else "keep one, and remove the other"
            )
            return Diagnostic("bad-setting", f"{name} is given twice", source.span(line), (hint,))
    return None


def _hints(line: str) -> tuple[str, ...]:
    if re.search("=\\s*[“”‘’„«]", line):
        return ('use straight quotes, `"`, not curly ones',)
    if "\\" in line:
        return ("write a path with `/`, on Windows too",)
    return ('a setting looks like `title = "My Book"`',)


def _print_value(key: str, value: object) -> Any:
    if key in _KEYS and key not in PRINT_KEYS:
        raise Unfit(f"`{key}` is no key of `[print]`", f"put `{key}` above `[print]`")
    return print_value(key, value)


def _value(key: str, value: object) -> Any:
    if key in PRINT_KEYS and key not in _KEYS:
        raise Unfit(f"`{key}` is a key of `[print]`", "put it below a line that says `[print]`")
    if key not in _KEYS:
        meant = _SYNONYMS.get(key.lower()) or nearest(key, _KEYS)
        tables = "`[puzzles]`, `[games]` and `[print]`"
        hint = f"the keys are {listing(_KEYS)}, with no table heading but {tables}"
        guess = f": did you mean `{meant}`?" if meant else ""
        raise Unfit(f"unknown key {quoted(key)}{guess}", hint)
    if key in ("puzzles", "games"):
        return _plugins(key, value)
    if key == "date":
        return read_date(value)
    if key in ("numerals", "studio"):
        return switch(key, value)
    if key == "print":
        if not isinstance(value, dict):
            raise Unfit("`print` is a table: write `[print]`, with its keys on the lines below")
        return value
    if key in _LISTS:
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise Unfit(f'`{key}` takes a list of strings, like `{key} = ["one", "two"]`')
        if key == "allow" and (why := next(filter(None, map(why_not_allowed, items)), None)):
            raise Unfit(*why)
        return tuple(items)
    if key in _CHOICES and not isinstance(value, str):
        choices = listing((f'`"{choice}"`' for choice in _CHOICES[key]), "or")
        raise Unfit(f"`{key}` takes a string in quotes: {choices}")
    text = string(key, value)
    if key == "paper":
        return paper(text)
    if key in _CHOICES and (text := text.lower()) not in _CHOICES[key]:
        raise Unfit(
            f"{quoted(str(value))} is not a choice for `{key}`", suggest(text, _CHOICES[key])
        )
    if key in _FORMS and text and not re.fullmatch(_FORMS[key][0], text):
        raise Unfit(f"`{key}` takes {_FORMS[key][1]}, not {quoted(text)}")
    return text


def _plugins(key: str, value: object) -> dict[str, str]:
    form = f'`[{key}]` takes lines like `name = "module:Object"`'
    if not isinstance(value, dict):
        raise Unfit(form)
    for name, target in value.items():
        if not isinstance(target, str) or not re.fullmatch(r"\w+(\.\w+)*:\w+", target):
            misplaced = [f"put `{name}` above `[{key}]`"] if name in _KEYS else []
            raise Unfit(f"{form}, and {quoted(name)} is not one", *misplaced)
    targets = {name.lower(): target for name, target in value.items()}
    if key == "games" and len(targets) < len(value):
        raise Unfit("two names in `[games]` differ only in letter case, which does not count")
    return targets
