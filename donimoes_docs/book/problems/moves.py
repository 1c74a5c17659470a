"""Tell moves from prose: by their shape, and by a puzzle's own notation."""

import re
from contextlib import suppress
from functools import lru_cache

from donimoes_docs.engine.puzzle.notation import ARROW, COUNT
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, Step, has_moves, is_layout
from donimoes_docs.engine.puzzle.replay import read_solution
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.memory import recall
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.registry import Catalogue

# What nearly every puzzle's moves look like: `24R`, `PU`, `3dR`, `NR3(+1)`.
_MOVE_SIGN = re.compile(r"[0-9][a-z]?[A-Za-z]|[A-Z]{2}|[A-Za-z][0-9]")
MOVE_START = rf"\w{{0,3}}(?:{_MOVE_SIGN.pattern})"
MOVE = re.compile(rf"{MOVE_START}[\w()+]*")
# How much of a long text is looked at to tell what it is.
SAMPLE = 400

_WORD = re.compile(r"[\w()+]+")
# No move is spread over five words.
_SENTENCE = re.compile(r"[^\s,;](?: ++[^\s,;]++){4}")
_PHRASE = re.compile(r"[A-Z][a-z]+(?: [a-z]+)*\W*")


def has_sign_of_move(text: str) -> bool:
    """A quick test, which most prose fails."""
    return bool(_MOVE_SIGN.search(text))


def is_move(word: str) -> bool:
    """Whether it has the shape of one, with a capital, which `2d6` and `4th` lack."""
    return not word.islower() and bool(MOVE.fullmatch(word))


def words_of(text: str) -> list[str]:
    """Its first words, without arrows and without a count such as "(3 moves)"."""
    return _WORD.findall(COUNT.sub("", ARROW.sub(" ", text[:SAMPLE])))


@lru_cache(4096)
def is_mostly_moves(text: str) -> bool:
    if not has_sign_of_move(text[:SAMPLE]):
        return False
    words = words_of(text)
    return 2 * sum(map(is_move, words)) > len(words)


def is_meant_as_moves(text: str) -> bool:
    """Whether it has their shape, and is no mere word such as `A4` or `PDF`."""
    return is_mostly_moves(text) and any(len(e) > 2 and not e.isalpha() for e in words_of(text))


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(text, 0, SAMPLE))


def is_prose(text: str) -> bool:
    """Whether no notation need be asked to read it.

    A notation may have labels of its own, so only the text's two ends can tell.
    """
    first, last = text.partition(":")[0], text.rstrip(": ").rpartition(":")[2]
    if is_sentence(first) and not has_sign_of_move(first):
        return True
    return not last or (is_sentence(last) and not is_mostly_moves(last))


def is_phrase(text: str) -> bool:
    """Whether it is a few plain words, as "Good luck!" is."""
    return bool(_PHRASE.fullmatch(text))


def is_written_in(catalogue: Catalogue, name: str, text: str) -> bool:
    """Whether the text is nothing but moves of that puzzle, legal or not."""
    # A plug-in that fails is reported when one of its problems is judged.
    with suppress(PluginError), catalogue.puzzles.using(name) as puzzle:
        return recall(_reads, puzzle, text)
    return False


def _reads(puzzle: AnyPuzzle, text: str) -> bool:
    items = read_solution(puzzle, text) if has_moves(puzzle) else []
    steps = [each for each in items if isinstance(each, Step)]
    is_read = not any(isinstance(each.move, Refusal) for each in steps)
    return is_read and any(each.counted for each in steps)


def is_answered_by_diagram(catalogue: Catalogue, name: str | None) -> bool | None:
    """Whether that puzzle's answer is a diagram and not moves, or None if we lack its rules."""
    if name is None or name not in catalogue.puzzles:
        return None
    if catalogue.puzzles.is_ours(name):
        return catalogue.entry(name).layout
    with suppress(PluginError):
        return is_layout(catalogue.puzzles.load(name))
    return None
