"""A diagram's text: read into the model, and written over."""
