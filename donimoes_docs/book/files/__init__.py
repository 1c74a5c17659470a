"""A book's files: which they are, and their text."""
