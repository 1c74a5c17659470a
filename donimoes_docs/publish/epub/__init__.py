"""The book as EPUB 3. Its pages are the site's own markup, with a few macros replaced."""
