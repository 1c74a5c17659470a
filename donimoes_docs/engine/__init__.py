"""What puzzles, games and tools share. `puzzle.py` and `game.py` are the protocols."""
