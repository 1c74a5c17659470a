"""The website: pages in our theme, with pictures, a solution player and search."""
