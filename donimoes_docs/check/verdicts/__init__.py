"""A verdict for each solution and worked example."""
