"""Puzzles, games and example blocks: finding, loading and checking them."""
