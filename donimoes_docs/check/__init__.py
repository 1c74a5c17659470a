"""Replay a book's solutions, judge its examples, and report every fault."""
