"""The top of a file: YAML between two `---`, or TOML between two `+++` as Hugo has it."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from donimoes_docs.book.nodes import FACTS, HouseRule
from donimoes_docs.book.settings.book_toml import LANGUAGE
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.memory import recall
from donimoes_docs.messages import listing

if TYPE_CHECKING:
    import yaml

_KEYS = ("title", "subtitle", "author", "description", "language", "puzzle", "allow")
# Prose may start with these words too, and another generator may give them any form.
_GAME_KEYS = ("game", *FACTS)
# What other generators read. One of these marks front matter as surely as one of ours.
_OTHERS_KEYS = (
    "aliases", "authors", "categories", "date", "draft", "hide", "layout", "nav_order",
    "permalink", "published", "sidebar_position", "slug", "tags", "template", "weight",
)  # fmt: skip
_KNOWN_KEY = re.compile(rf"\s*(?:(?i:lang|{'|'.join(_KEYS)})|{'|'.join(_OTHERS_KEYS)})\s*:")
_CLOSERS = {"---": ("---", "..."), "+++": ("+++",)}
_TOML_START = re.compile(r"""\s*(?:[\w."'-]+\s*[=:]|\[+[\w.-]+\]+\s*$)""")
_MOST_CHARACTERS = 20_000
_YES = ("true", "yes", "y", "on", "1")
_NO = ("false", "no", "n", "off", "0")
# A draft stays one while its front matter cannot be read.
_DRAFT_LINE = re.compile(
    rf"(?i)\W*+(?:draft\b\W*+(?!(?:{'|'.join(_NO)})\b)|published\W++(?:{'|'.join(_NO)})\b)"
)


class FrontMatter(NamedTuple):
    """`values` has the keys that mean something to us. The body starts after line `end`."""

    values: Mapping[str, str] = {}
    spans: Mapping[str, Span] = {}
    end: int = 0
    text: str = ""  # all of it as YAML, if it is valid
    is_draft: bool = False
    include: tuple[str, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()  # every key that only a game might know


def read_front_matter(source: Source, diagnostics: list[Diagnostic]) -> FrontMatter:
    lines = source.tidy_lines
    start = next((n for n, line in enumerate(lines) if line.strip()), 0)
    fence = lines[start].rstrip()
    if fence not in _CLOSERS:
        return FrontMatter()
    end = next((n for n in range(start + 1, len(lines)) if lines[n].rstrip() in _CLOSERS[fence]), 0)
    inside = [re.sub(r"^([\w-]+):\s", r"\1: ", line) for line in lines[start + 1 : end or None]]
    if _is_prose(inside) if fence == "---" else not _TOML_START.match(_first_of(inside)):
        return FrontMatter()

    import yaml

    def refuse(message: str, line: int, *hints: str, code: str = "bad-front-matter") -> FrontMatter:
        diagnostics.append(Diagnostic(code, message, source.span(line), hints))
        is_draft = any(map(_DRAFT_LINE.match, inside))
        return FrontMatter(end=end + 1 if end else 0, is_draft=is_draft)

    text = "\n".join(inside)
    if not end:
        return refuse(f"the front matter has no `{fence}` to end it", start + 1)
    if len(text) > _MOST_CHARACTERS:
        size = f"{len(text):,} characters, and the limit is {_MOST_CHARACTERS:,}"
        return refuse(f"the front matter holds {size}", start + 1, code="too-large")

    hint = 'write `key: value`, with the value in quotes if it has a colon: `title: "A: B"`'
    if fence == "+++":
        try:
            text = recall(_toml_as_yaml, text)
        except (ValueError, RecursionError) as error:
            cause = re.sub(r" \(at .*", "", str(error))
            place = re.search(r"at line (\d+)", str(error))
            line = start + 1 + int(place[1]) if place else end
            return refuse(
                f"the front matter is not valid TOML: {cause}", line, 'write `key = "value"`'
            )
    try:
        # Composing builds no objects, so `title: No` and `title: 1984` stay text.
        node = recall(yaml.compose, text, yaml.BaseLoader)
    except RecursionError:
        return refuse("the front matter nests past 50 levels", start + 1, code="too-deep")
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or "it holds a character that YAML forbids"
        line = min(start + 2 + (mark.line if mark else 0), end)
        return refuse(f"the front matter is not valid YAML: {cause}", line, hint)
    if not isinstance(node, yaml.MappingNode):
        return refuse("the front matter is not a list of keys and values", start + 2, hint)

    for index in _headings(inside):
        message = "this is read as a comment in the front matter, and is not published"
        hint = f"if it is a heading, move it below the second `{fence}`"
        refuse(message, start + 2 + index, hint, code="unsupported-markup")
    keys = [
        (key, value, start + 2 + (key.start_mark.line if fence == "---" else _index(key, inside)))
        for key, value in node.value
    ]
    return _read_keys(keys, source, diagnostics)._replace(end=end + 1, text=text)


def _toml_as_yaml(text: str) -> str:
    import tomllib

    import yaml

    # By way of JSON, so that dates and times become text.
    values = json.loads(json.dumps(tomllib.loads(text), default=str))
    return yaml.safe_dump(values, allow_unicode=True, sort_keys=False)


def _index(key: "yaml.Node", toml_lines: list[str]) -> int:
    typed = re.compile(rf"\W*{re.escape(key.value)}\W*[=.\]]")
    return next((index for index, line in enumerate(toml_lines) if typed.match(line)), 0)


def _read_keys(
    keys: "Iterable[tuple[yaml.Node, yaml.Node, int]]",
    source: Source,
    diagnostics: list[Diagnostic],
) -> FrontMatter:
    """Each key comes with its value and its line."""
    import yaml

    def refuse(message: str, line: int, *hints: str, code: str = "bad-front-matter") -> None:
        diagnostics.append(Diagnostic(code, message, source.span(line), hints))

    values: dict[str, str] = {}
    spans: dict[str, Span] = {}
    is_draft, include, house_rules = False, list[str](), list[HouseRule]()
    for key, value, line in keys:
        name = key.value.lower() if isinstance(key.value, str) else ""
        name = "language" if name == "lang" else name
        if name not in (*_KEYS, *_GAME_KEYS, "draft", "published", "include"):
            if name not in _OTHERS_KEYS:
                typed = value.value.strip() if isinstance(value, yaml.ScalarNode) else "…"
                house_rules.append(HouseRule(name, typed, source.span(line), True))
            continue
        items = value.value if isinstance(value, yaml.SequenceNode) else [value]
        texts = [_name(item) if name == "author" else item.value for item in items]
        words = [" ".join(each.split()) for each in texts if isinstance(each, str)]
        is_list = name in ("author", "allow", *_GAME_KEYS)
        if name == "include":
            include += (each for each in texts if isinstance(each, str))
        elif name == "published":  # Some generators put a date here.
            is_draft |= " ".join(words).lower() in _NO
        elif name == "draft":
            answer = " ".join(words).lower()
            is_draft |= answer not in ("", *_NO)
            if answer not in ("", *_YES, *_NO):
                refuse("`draft` takes `true` or `false`", line)
        elif len(words) < len(items) and name in _GAME_KEYS:
            refuse(
                f"`{name}` is not shown, as it is not plain text", line, code="unsupported-markup"
            )
        elif len(words) < len(items) or (items != [value] and not is_list):
            forms = "plain text, or a `name:` for each" if name == "author" else "plain text"
            refuse(f"`{name}` takes {forms}", line, "put the value in quotes")
        elif name == "language" and not re.fullmatch(LANGUAGE, "".join(words)):
            refuse("`language` takes a language tag such as `en` or `pt-BR`", line)
        else:
            joint = "," if name == "allow" else ", " if name in _GAME_KEYS else ""
            given = joint.join(words) if joint else listing(words)
            given = given.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if values.get(name) not in (None, "", given):
                diagnostics.append(_given_twice(name, spans[name], source.span(line)))
            values[name], spans[name] = given, source.span(line)
    return FrontMatter(
        values, spans, is_draft=is_draft, include=tuple(include), house_rules=tuple(house_rules)
    )


def _first_of(lines: list[str]) -> str:
    """The first that is neither blank nor a comment."""
    return next((line for line in lines if line.strip() and not line.startswith("#")), "")


def _is_prose(lines: list[str]) -> bool:
    """Whether the `---` above these lines is a rule across the page."""
    first = _first_of(lines)
    if re.match(r"""\s*(["'])(?:draft|published)\1\s*:""", first):
        return False
    if not re.match(r"\s*[\w-]+\s*:", first):
        return True
    if any(map(_KNOWN_KEY.match, lines)):
        return False
    is_set_as_text = lines[0].startswith("#") or not lines[-1].strip()
    return not lines[0].strip() or (is_set_as_text and first.lstrip()[0].isupper())


def _headings(lines: list[str]) -> Iterator[int]:
    """The comments that are set as a heading is: above a blank line, or above a capital."""
    for index, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        if re.match(r"#{1,6} +[^\W\d_a-z]", line) and (not below.strip() or below[0].isupper()):
            yield index


def _name(author: "yaml.Node") -> object:
    """Text, or a map with a `name`, which may itself be in parts, as pandoc and Quarto have it."""

    def entries(value: object) -> dict[str, object]:
        pairs = [each for each in value if isinstance(each, tuple)] if type(value) is list else []
        return {k.value.lower(): v.value for k, v in pairs if isinstance(k.value, str)}

    name = entries(author.value).get("name", author.value)
    parts = [entries(name).get(key, "") for key in ("literal", "given", "family")]
    return " ".join(part for part in parts if isinstance(part, str)).strip() or name


def _given_twice(name: str, first: Span, second: Span) -> Diagnostic:
    message = f"`{name}` is given twice, so its value on line {first.line} is lost"
    is_list = name in ("author", "allow")
    hint = f"make one list: `{name}: [one, another]`" if is_list else "remove one"
    names_rules = name in ("puzzle", "game")
    return Diagnostic(
        "duplicate-key",
        message,
        second,
        (hint,),
        is_error=names_rules,
        may_suit_a_host=not names_rules,
    )
