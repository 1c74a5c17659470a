"""What a game is, and the parts that games are built from."""
