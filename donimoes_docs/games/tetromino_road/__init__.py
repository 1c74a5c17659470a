"""Tetromino Road, by Don Kirkby."""
