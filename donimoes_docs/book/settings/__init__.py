"""`book.toml`, and the book's language."""
