"""Markdown, with the extensions that we read, as tokens."""
