"""Search for solutions, and invent problems."""
