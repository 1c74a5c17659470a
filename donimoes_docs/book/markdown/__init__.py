"""Markdown and HTML, with the extensions that we read, as one tree of elements."""
