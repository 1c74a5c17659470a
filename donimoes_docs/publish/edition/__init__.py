"""A checked book, made ready for every output."""
