"""Our own puzzles, loaded as a book loads them."""

from donimoes_docs.catalogue import Catalogue

load_puzzle = Catalogue.of().puzzles.load
