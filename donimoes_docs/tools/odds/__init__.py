"""Draw odds: the exact chance that one tile, drawn from a pool, is a hit."""
