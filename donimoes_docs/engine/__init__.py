"""What puzzles, games and tools share."""
