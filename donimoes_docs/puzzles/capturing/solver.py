"""Capturing again on a bitboard, for speed. A test holds it to the plain rules."""

from collections.abc import Iterator

from donimoes_docs.engine.sliding.bitboard import CAPTURED, Bitboard, Packed
from donimoes_docs.engine.sliding.slides import Slide
from donimoes_docs.tiles import HIGHEST_NUMBER


class PackedCapturing(Bitboard):
    def is_goal(self, state: Packed) -> bool:
        return not state[0]

    def successors(self, state: Packed) -> Iterator[tuple[Slide, Packed]]:
        showing = self._showing(state)
        making_six = [showing[6 - number] for number in range(HIGHEST_NUMBER + 1)]
        for move, index, first, rest, moved in self._open_slides(state):
            matched = self._met(index, first, showing) & rest
            sixes = self._met(index, first, making_six) & rest
            if not (matched or sixes) or not self._is_connected(rest | moved):
                continue
            firsts = list(state[1])
            if not matched:
                firsts[index] = first
                yield move, self._aligned(rest | moved, firsts)
                continue
            firsts[index] = CAPTURED
            for neighbour, at in enumerate(firsts):
                squares = (1 | 1 << self.dominoes[neighbour][0]) << at
                if at != CAPTURED and squares & matched:
                    firsts[neighbour] = CAPTURED
                    rest ^= squares
            if self._is_connected(rest):
                yield move, self._aligned(rest, firsts)
