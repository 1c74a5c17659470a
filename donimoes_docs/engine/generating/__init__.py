"""The invention of new problems."""
