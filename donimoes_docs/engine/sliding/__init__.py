"""What the puzzles with sliding dominoes share, as plain rules and packed for search."""
