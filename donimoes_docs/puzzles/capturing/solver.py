"""Capturing again on a bitboard, for speed. A test holds it to the plain rules."""

from collections.abc import Iterator

from donimoes_docs.engine.sliding.slides import Slide
from donimoes_docs.engine.sliding.strip import CAPTURED, Packed, Strip


class PackedCapturing(Strip):
    def is_goal(self, state: Packed) -> bool:
        return not state[0]

    def successors(self, state: Packed) -> Iterator[tuple[Slide, Packed]]:
        showing = self._showing(state)
        for move, index, first, rest in self._open_slides(state):
            step, one, other, _ = self.dominoes[index]
            near, moved = self.cross << first - self.row, (1 | 1 << step) << first
            matched = (near & showing[one] | near << step & showing[other]) & rest
            sixes = (near & showing[6 - one] | near << step & showing[6 - other]) & rest
            if not (matched or sixes) or not self._is_one_group(rest | moved):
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
            if self._is_one_group(rest):
                yield move, self._aligned(rest, firsts)
