"""Domin, a computer game of 1997."""
