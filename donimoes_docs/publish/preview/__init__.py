"""`donimoes serve`: the site, kept fresh while its author edits."""
