"""`book.toml`, and the values that it holds."""
