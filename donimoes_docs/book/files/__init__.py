"""A book's files: which they are, and which of them may be published."""
