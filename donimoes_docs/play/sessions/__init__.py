"""A puzzle or a game in play, for any front end."""
