"""Domino Dungeons: from a handful of tiles to a map with a key."""
