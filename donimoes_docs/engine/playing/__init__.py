"""What the games share: seats, named squares, and playtests between bots."""
