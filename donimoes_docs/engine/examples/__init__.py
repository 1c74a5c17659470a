"""Example blocks: their keys, the runner of their moves and claims, and what the page shows."""
