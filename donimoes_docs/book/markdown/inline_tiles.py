"""A tile in a line of text: `[6|2]`, or one of Unicode's dominoes."""

import re
from collections.abc import Iterator

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from donimoes_docs.book.nodes import InlineTile, Text
from donimoes_docs.diagram.model import UNKNOWN
from donimoes_docs.tiles import CHARACTER, HIGHEST_NUMBER, read_numbers

FACE = "|".join([*map(str, range(HIGHEST_NUMBER + 1)), r"\?"])
TYPED = re.compile(rf"\[({FACE})\|({FACE})\]")
_CHARACTERS = f"({CHARACTER})"
SHAPE = re.compile(rf"\[(?:{FACE})\\?\|(?:{FACE})\]|{CHARACTER}")
_TILE_AND_WORD = re.compile(rf"\[(?:{FACE})\|(?:{FACE})\]:\s*+(?!<|\S*(?:[/#]|[.:][^\W\d]))")


def tile(state: StateInline, silent: bool) -> bool:
    """Like a note, it hides from a link that is looking ahead."""
    match = None if silent else TYPED.match(state.src, state.pos, state.posMax)
    if match:
        state.push("tile", "", 0).content = match[0]
        state.pos = match.end()
    return bool(match)


def reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[5|5]: ten` says what a tile is worth. Markdown would hide it, as a link's address."""
    is_prose = _TILE_AND_WORD.match(state.src, state.bMarks[start] + state.tShift[start])
    return not is_prose and rules_block.reference(state, start, end, silent)


def read_tile(text: str) -> InlineTile:
    if len(text) > 1:
        faces = text[1:-1].split("|")
        return InlineTile(*(UNKNOWN if face == UNKNOWN else int(face) for face in faces))
    numbers = read_numbers(text)
    return InlineTile(*numbers) if numbers else InlineTile(UNKNOWN, UNKNOWN)


def with_tiles(text: str) -> Iterator[Text | InlineTile]:
    for index, piece in enumerate([text] if text.isascii() else re.split(_CHARACTERS, text)):
        yield read_tile(piece) if index % 2 else Text(piece)


def tiles_in(text: str, tokens: list[Token]) -> Iterator[tuple[int, str, bool]]:
    """Each shape of a tile: how many lines down, its text, and whether it was read as one."""
    starts = {token.meta["at"][0] for token in tokens if token.type == "tile"}
    literal = "".join(token.content for token in tokens if token.type != "text")
    for shape in SHAPE.finditer(text):
        is_tile = shape.start() in starts if len(shape[0]) > 1 else shape[0] not in literal
        yield text.count("\n", 0, shape.start()), shape[0].replace("\\", ""), is_tile
