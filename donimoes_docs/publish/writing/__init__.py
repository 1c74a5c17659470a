"""Write results so that nothing of the author's is lost."""
