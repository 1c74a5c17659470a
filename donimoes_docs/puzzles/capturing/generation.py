"""Invent Capturing problems by playing backwards from an empty table."""

from collections.abc import Sequence
from random import Random

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.generating.scatter import deal, dominoes_of, vary_layout
from donimoes_docs.engine.puzzle.layout import Layout, beside, spare_tiles
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle
from donimoes_docs.engine.sliding.slides import Slide
from donimoes_docs.squares import neighbours
from donimoes_docs.tiles import Tile, full_set

_MOST_GUESSES = 100


def vary(
    puzzle: MovePuzzle[Layout, Slide], diagram: Diagram, highest: int, rng: Random
) -> Diagram | None:
    """Mostly a board from one move earlier, since few random boards can be cleared."""
    board, tiles = dominoes_of(diagram), full_set(highest)
    if board.dominoes and rng.random() < 0.9:
        return vary_layout(board, tiles, rng).draw()
    for guess in range(_MOST_GUESSES):
        slid = board
        if not board.dominoes or guess > _MOST_GUESSES // 4:
            slid = add_domino(add_domino(board, tiles, rng), tiles, rng)
        mover = rng.choice(slid.dominoes[len(board.dominoes) :] or slid.dominoes)
        back, forth = rng.sample(mover.directions, 2)
        before = slid.slide(mover, back, "")
        if isinstance(before, Layout) and puzzle.play(before, Slide(mover.numbers, forth)) == board:
            return before.draw()
    return None


def add_domino(layout: Layout, tiles: Sequence[Tile], rng: Random) -> Layout:
    """Lay one of `tiles` that is not yet in use, if any, snugly against the others."""
    spare = spare_tiles(layout, tiles)
    if not spare:
        return layout
    covered = layout.numbers
    # A square is listed once for each side that it touches, so nooks are the likeliest.
    edge = [near for square in covered for near in neighbours(square) if near not in covered]
    places = [
        (square, other) if way in "RD" else (other, square)
        for square in rng.choices(edge or [(0, 0)], k=3)
        for way in rng.sample("LRUD", 4)
        if (other := beside(square, way)) not in covered
    ]
    if not places:
        return layout
    place = max(places, key=lambda squares: sum(map(edge.count, squares)))
    return Layout(layout.dominoes + deal([place], spare, rng).dominoes)
