"""The website: pages by MkDocs and our theme, with pictures, a solution player and search."""
