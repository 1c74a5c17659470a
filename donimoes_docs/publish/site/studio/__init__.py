"""The studio's page as static files, and the links that open a text in it."""
