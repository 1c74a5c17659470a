"""Translations of our messages: the gettext catalogues that we ship, and how one is read."""
