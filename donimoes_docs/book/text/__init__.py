"""A file's text: its decoding, places in it, and the names that are made from it."""
