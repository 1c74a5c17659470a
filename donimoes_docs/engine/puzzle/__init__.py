"""What a puzzle is, and how a solution is replayed under its rules."""
