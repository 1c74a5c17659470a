"""Read an example block: `key: value` lines, then boards. A stated claim is always checked."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from donimoes_docs.diagnostics import Fault, Mend, TextError, counted, quoted, suggest
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.diagram.text.sections import NARROW
from donimoes_docs.engine.examples.figure import Part, Worked
from donimoes_docs.engine.examples.phrase import Phrase

Value = TypeVar("Value")

_ENTRY = re.compile(r"\s*([^\s:]+)\s*:\s*(.*)")
_MOST_CHARACTERS = 200_000
_MOST_FAULTS = 20


class Block:
    """A block's values by key, and its boards.

    `finish` refuses any claim that `claim` was not called for, so none can pass unchecked.
    """

    def __init__(
        self, text: str, inputs: Collection[str], claims: Collection[str], boards: bool = False
    ) -> None:
        if len(text) > _MOST_CHARACTERS:
            size = counted(len(text), "character")
            message = f"the block holds {size}, and the limit is {_MOST_CHARACTERS:,}"
            raise TextError(Fault("too-large", message))
        self._values: dict[str, Phrase] = {}
        self.faults: list[Fault] = []
        self._checked = 0
        self._is_played = self._is_refused = False
        # The lines after the keys, where `boards` allows any, without outer blank lines.
        self.board: list[Phrase] = []
        # How far in the last key starts. Its board may well start there too.
        self._indent = 0
        keys = [*inputs, *claims]
        lines = [Phrase(line.rstrip(), n) for n, line in enumerate(text.split("\n"), 1)]
        for index, line in enumerate(lines):
            if len(self.faults) == _MOST_FAULTS:
                break
            if entry := _ENTRY.fullmatch(line.text.translate(NARROW)):
                self._add(line, entry, keys)
            elif line.text and boards:
                self.board = lines[index:]
                break
            elif line.text:
                hint = "each value stays on its key's line"
                self.faults.append(line.fault("expected a line like `key: value`", hint))
        while self.board and not self.board[-1].text:
            self.board.pop()
        if self.faults:
            raise TextError(*self.faults)
        self._unchecked = {key for key in claims if key in self._values}

    def _add(self, line: Phrase, entry: re.Match[str], keys: Sequence[str]) -> None:
        key = Phrase(entry[1], line.line, entry.start(1) + 1)
        name, self._indent = key.text.lower(), entry.start(1)
        if name not in keys:
            self.faults.append(key.fault(f"unknown key {quoted(name)}", suggest(name, keys)))
        elif name in self._values:
            self.faults.append(key.fault(f"`{name}` is given twice"))
        elif not entry[2]:
            self.faults.append(key.fault(f"`{name}` has no value", "an empty list is `none`"))
        else:
            self._values[name] = Phrase(entry[2], line.line, entry.start(2) + 1)

    def board_lines(self) -> list[Phrase]:
        """The lines after the keys, less the indent that they share with them.

        A key among them would go unread, so it is an error.
        """
        if stray := next((line for line in self.board if ":" in line.text), None):
            hint = f"the board starts at {quoted(self.board[0].text)}; keep each key on one line"
            raise stray.error("keys come before the board", hint)
        indent = self._indent
        if any(line.text[:indent].strip() for line in self.board):
            return self.board
        return [Phrase(line.text[indent:], line.line, 1 + indent) for line in self.board]

    def diagram(self) -> Diagram:
        """The lines after the keys, as one. Raises TextError at the block's own lines."""
        try:
            return parse_diagram("\n".join(line.text for line in self.board))
        except TextError as error:
            above = self.board[0].line - 1
            raise TextError(*(replace(f, line=f.line + above) for f in error.faults)) from None

    def get(self, key: str) -> Phrase | None:
        return self._values.get(key)

    def first_of(self, *keys: str) -> str | None:
        """The first of these keys that the block has."""
        return next((key for key in keys if key in self._values), None)

    def read(self, key: str, reader: Callable[[Phrase], Value], default: Value) -> Value:
        return reader(self._values[key]) if key in self._values else default

    def words(self, key: str) -> list[Phrase]:
        """Those of a list, which is empty if the key is left out."""
        return self.read(key, Phrase.words, [])

    def need(self, key: str, needed_by: str | None = None) -> Phrase:
        """The value of a key that the block, or its key `needed_by`, cannot do without."""
        if key not in self._values:
            at = self._values[needed_by] if needed_by else Phrase("", 1)
            subject = f"`{needed_by}`" if needed_by else "this block"
            raise at.error(f"{subject} needs `{key}`")
        return self._values[key]

    def input_for(self, claim: str, key: str) -> Phrase | None:
        """The value of a key that may be left out, unless the block states `claim`."""
        return self.need(key, claim) if claim in self._values else self.get(key)

    def claim(
        self,
        key: str,
        reader: Callable[[Phrase], Value],
        truth: Value,
        why: str,
        shown: object = None,
    ) -> None:
        """If the block states `key`, hold it to `truth`. `shown` is the truth as it is typed."""
        if stated := self.get(key):
            shown = truth if shown is None else shown
            message = f"`{key}` is {shown}, not {stated.text[:60]}: {why}"
            if reader(stated) == truth:
                self.judge(key, [])
                return
            fault = self.wrong(stated, message)
            with suppress(TextError):  # A long truth is shown cut short, and is no mend.
                if reader(stated._replace(text=str(shown))) == truth:
                    fault = replace(fault, mends=(Mend(str(shown)),))
            self.judge(key, [fault])

    def judge(self, key: str, faults: Iterable[Fault]) -> None:
        """Record a claim that the caller has checked itself, with whatever was wrong in it."""
        self._unchecked.discard(key)
        self._checked += 1
        self.faults += faults

    def unanswered(self, key: str, why: str) -> None:
        """If the block states `key`, refuse it: the inputs give no such result."""
        if stated := self.get(key):
            self.judge(key, [stated.fault(f"`{key}` cannot be worked out: {why}")])

    @staticmethod
    def wrong(at: Phrase, message: str, *hints: str) -> Fault:
        return at.fault(message, *hints, code="wrong-claim")

    def legality(self, refused: Fault | None, typo: str = "") -> None:
        """Record how a play went. A refused one needs `legal: no`, which excuses no `typo`."""
        self._is_played = True
        if not refused:
            return
        self._is_refused = True
        if self.read("legal", Phrase.yes_or_no, True):
            hints = refused.hints if typo else (*refused.hints, "to show it, add `legal: no`")
            self.faults.append(replace(refused, hints=hints))
        elif typo:
            message = f"{typo}, so this shows no rule being broken"
            hints = ("correct the move or the position: `legal: no` excuses no typo",)
            self.faults.append(replace(refused, code="bad-example", message=message, hints=hints))

    def finish(self, *parts: Part) -> Worked:
        if self._is_played and (stated := self.get("legal")):
            is_right = stated.yes_or_no() or self._is_refused
            message = "`legal` is yes, not no: the play breaks no rule"
            self.judge("legal", [] if is_right else [self.wrong(stated, message)])
        faults = self.faults + [
            self._values[key].fault(f"`{key}` cannot be worked out from this block's inputs")
            for key in self._unchecked
        ]
        if faults:
            return Worked("wrong", parts, tuple(sorted(faults, key=lambda f: (f.line, f.column))))
        return Worked("verified" if self._checked else "computed", parts)
