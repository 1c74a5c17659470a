"""Python values as Typst code. A plain string can only become a string, so text stays text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f\x85\u2028\u2029]')
# A soft hyphen shares the glyph of a real one, and every hyphen would then copy as soft.
_UNPRINTED = re.compile(r"[\xad\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Code:
    """Typst code of our own making."""

    code: str


NOTHING = Code("[]")

Value = Code | str | float | bool | None | Sequence["Value"] | Mapping[str, "Value"]


def printable(text: str) -> str:
    return _UNPRINTED.sub("", text)


def literal(value: Value) -> str:
    if isinstance(value, Code):
        return value.code
    if isinstance(value, str):
        return f'"{_ESCAPED.sub(_escape, printable(value))}"'
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (int, float)):
        return repr(round(value, 4))
    if isinstance(value, Mapping):
        return f"({_named(value) or ':'})"
    return f"({_positional(value)})"


def call(function: str, /, *arguments: Value, **named: Value) -> Code:
    return Code(f"{function}({_positional(arguments)}{_named(named)})")


def joined(values: Iterable[Code | str]) -> Code:
    """One piece of content."""
    codes = [code for code in map(literal, values) if code != NOTHING.code]
    if len(codes) > 1:
        return Code("{" + "\n".join(codes) + "}")
    return Code(codes[0]) if codes else NOTHING


def points(length: float) -> Code:
    return Code(f"{length:.3f}pt")


def _escape(match: re.Match[str]) -> str:
    return f"\\u{{{ord(match[0]):x}}}"


def _positional(values: Iterable[Value]) -> str:
    return "".join([f"{literal(value)}," for value in values])


def _named(values: Mapping[str, Value]) -> str:
    return ",".join([f"{key.replace('_', '-')}:{literal(value)}" for key, value in values.items()])
