"""The bots, and the playtests in which they play each other."""
