"""Searches for solutions, which serve any puzzle."""
