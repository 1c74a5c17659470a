"""What puzzles and games share: their protocols, replay, search, generation and playtests."""
