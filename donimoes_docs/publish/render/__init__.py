"""`donimoes render`: one picture of a book, as a file of its own."""
