"""What a reader's taps, drags and keys come to, for each kind of board."""
