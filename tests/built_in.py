"""Our own puzzles, loaded as a book loads them, and tiles by name."""

from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.tiles import Tile, read_numbers

load_puzzle = Catalogue.of().puzzles.load


def tiles_named(names):
    return [Tile.of(*read_numbers(name)) for name in names]
