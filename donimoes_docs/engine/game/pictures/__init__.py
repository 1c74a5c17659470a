"""Where a game's tiles lie on the table, as scenes."""
