"""Changes to a diagram, as the studio's board editor makes them."""
