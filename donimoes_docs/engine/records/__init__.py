"""The `record` block: one hand of any game, read, replayed, told and written."""
