"""Two puzzles, written against all that the manual offers a plug-in."""

import re
from typing import NamedTuple

from donimoes_docs import Diagram, Layout, Puzzle, Refusal, Step, read_steps


class Push(NamedTuple):
    number: int
    direction: str

    def __str__(self):
        return f"{self.number}{self.direction}"


class Barges(Puzzle):
    """Slide dominoes, each named by its first number, until they fill a rectangle."""

    def start(self, diagram):
        layout = Layout.read(diagram)
        if isinstance(layout, Refusal):
            return Refusal("no fleet: " + layout.reason, layout.cells)
        if not layout.is_connected():
            return Refusal(reason="the barges have drifted apart", cells=tuple(layout.numbers))
        return layout

    def parse(self, text):
        if found := re.fullmatch(r"\s*(east) ([0-9])\s*", text):
            return [Step(Push(int(found[2]), "R"), found.start(1), found.end(2))]
        if text.strip() == "sink":
            return [Step(move=Refusal("barges do not sink"), start=0, end=4)]
        pattern = r"([0-9])([LRUD])(?P<repeat>[0-9])?"
        return read_steps(text, pattern, lambda m: Push(int(m[1]), m[2]), "a push is like `3L`")

    def candidates(self, layout):
        for domino in layout.dominoes:
            for direction in domino.directions:
                yield Push(domino.numbers[0], direction)

    def play(self, layout, move):
        for domino in layout.dominoes:
            if domino.numbers[0] != move.number:
                continue
            after = layout.slide(domino, move.direction, str(move))
            if isinstance(after, Refusal):
                return Refusal("aground: " + after.reason.strip(), after.cells, after.attempt)
            if after.bounds.width > 5:
                return Refusal("the basin is five wide", domino.squares, attempt=after)
            return after
        return Refusal(f"no barge is numbered {move.number}")

    def is_solved(self, layout):
        return layout.is_rectangle()

    def draw(self, layout):
        return layout.draw()

    def lacks(self, layout):
        return f"the fleet sprawls over {layout.bounds.width} by {layout.bounds.height}"

    def key(self, layout):
        left, bottom = layout.bounds.left, layout.bounds.bottom
        return frozenset((x - left, y - bottom, n) for (x, y), n in layout.numbers.items())

    def scatter(self, highest, rng):
        a, b, c = rng.sample(range(1, highest + 1), 3)
        faces = {(0, 2): a, (1, 2): 0, (1, 1): b, (2, 1): 0, (2, 0): c, (3, 0): 0}
        return Diagram.of_table(faces, [((x, 2 - x), (x + 1, 2 - x)) for x in range(3)])

    def vary(self, diagram, highest, rng):
        return self.scatter(highest, rng) if rng.random() < 0.5 else None


class Mooring:
    """Lay the same dominoes again, as a rectangle."""

    def start(self, diagram):
        layout = Layout.read(diagram)
        return layout if isinstance(layout, Refusal) else sorted(layout.numbers.values())

    def verify(self, problem, answer):
        layout = Layout.read(answer)
        if isinstance(layout, Refusal):
            return layout
        if sorted(layout.numbers.values()) != problem or not layout.is_rectangle():
            return Refusal("that is no tidy mooring", layout.dominoes[0].squares)
        return None
