"""One picture as a file."""
