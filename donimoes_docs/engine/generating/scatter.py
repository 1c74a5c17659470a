"""Random boards and small random changes to them, for a puzzle's `scatter` and `vary`."""

from collections.abc import Sequence
from random import Random

from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.engine.puzzle.layout import Domino, Layout, beside
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.tiles import Tile, full_set

# The squares of each domino, the left or top one first.
Tiling = list[tuple[Square, Square]]


def random_tiling(width: int, height: int, rng: Random) -> Tiling:
    """Cover a rectangle of even area, whose bottom left is (0, 0), with dominoes."""
    if width * height % 2:
        raise ValueError(f"dominoes cannot cover {width} × {height} cells")
    if width % 2:
        seconds = {(x, y): (x, y - 1) for x in range(width) for y in range(1, height, 2)}
    else:
        seconds = {(x, y): (x + 1, y) for x in range(0, width, 2) for y in range(height)}
    # Any tiling leads to any other by turning pairs that lie side by side.
    for _ in range(4 * width * height * min(width, height, 10)):
        x, y = divmod(int(rng.random() * width * height), height)
        corner, right, below, far = (x, y), (x + 1, y), (x, y - 1), (x + 1, y - 1)
        if seconds.get(corner) == right and seconds.get(below) == far:
            del seconds[below]
            seconds[corner], seconds[right] = below, far
        elif seconds.get(corner) == below and seconds.get(right) == far:
            del seconds[right]
            seconds[corner], seconds[below] = right, far
    return sorted(seconds.items())


def upright_row(length: int) -> Tiling:
    return [((x, 1), (x, 0)) for x in range(length)]


def deal(tiling: Tiling, tiles: Sequence[Tile], rng: Random) -> Layout:
    """Lay some of the tiles on the tiling, in any order and either way round."""
    dealt = zip(tiling, rng.sample(tiles, len(tiling)), strict=True)
    return Layout(tuple(Domino(*squares, _either_way(tile, rng)) for squares, tile in dealt))


def random_rectangle(highest: int, rng: Random) -> Layout:
    """The whole double-`highest` set, in a rectangle one cell wider than it is high."""
    return deal(random_tiling(highest + 2, highest + 1, rng), full_set(highest), rng)


def random_size(fewest: int, most: int, rng: Random) -> tuple[int, int]:
    """The width and height of a squarish rectangle that takes `fewest` to `most` dominoes."""
    return rng.choice([
        (width, height)
        for height in range(2, most + 1)
        for width in range(height, height + 3)
        if width * height % 2 == 0 and 2 * fewest <= width * height <= 2 * most
    ])  # fmt: skip


def small_rectangle(highest: int, most: int, rng: Random) -> Layout:
    """A squarish rectangle of four to `most` dominoes from a set that is double-two at least."""
    tiles = full_set(highest)
    return deal(random_tiling(*random_size(4, min(most, len(tiles)), rng), rng), tiles, rng)


def vary_numbers(
    layout: Layout, tiles: Sequence[Tile], rng: Random, changed: Domino | None = None
) -> Layout:
    """Put any of `tiles` in one domino's place, either way round. If it is in use, they swap."""
    changed, tile = changed or rng.choice(layout.dominoes), rng.choice(tiles)
    if rng.random() < 0.2:
        numbers = {changed: (changed.numbers[1], changed.numbers[0])}
    else:
        numbers = {d: _either_way(changed.tile, rng) for d in layout.dominoes if d.tile == tile}
        numbers[changed] = _either_way(tile, rng)
    return Layout(tuple(d._replace(numbers=numbers.get(d, d.numbers)) for d in layout.dominoes))


def turn_pair(layout: Layout, rng: Random) -> Layout:
    """Give a quarter turn to two dominoes that make a square, if any do."""
    pairs = [
        (one, other)
        for one in layout.dominoes
        for across in ["D" if one.directions == "LR" else "R"]
        if (other := layout.owners.get(beside(one.first, across)))
        and other.squares == one.moved(across).squares
    ]
    if not pairs:
        return layout
    one, other = rng.choice(pairs)
    turned = {
        one: Domino(one.first, other.first, _either_way(one.tile, rng)),
        other: Domino(one.second, other.second, _either_way(other.tile, rng)),
    }
    return Layout(tuple(turned.get(domino, domino) for domino in layout.dominoes))


def vary_layout(layout: Layout, tiles: Sequence[Tile], rng: Random) -> Layout:
    """One small change that covers the same squares."""
    return turn_pair(layout, rng) if rng.random() < 0.2 else vary_numbers(layout, tiles, rng)


def dominoes_of(diagram: Diagram) -> Layout:
    """The dominoes of a diagram that `scatter` or `vary` drew from whole ones."""
    layout = Layout.read(diagram)
    if isinstance(layout, Refusal):
        raise ValueError(layout.reason)
    return layout


def _either_way(tile: Tile, rng: Random) -> tuple[int, int]:
    return (tile.low, tile.high) if rng.random() < 0.5 else (tile.high, tile.low)
