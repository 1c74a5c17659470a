"""A checked book to each output, with a folder for each."""
