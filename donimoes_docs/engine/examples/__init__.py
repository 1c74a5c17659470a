"""Example blocks: their keys and claims, and what the page shows for them."""
