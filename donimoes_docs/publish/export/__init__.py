"""Plain markdown with image files, for GitHub, Jekyll or any other generator."""
