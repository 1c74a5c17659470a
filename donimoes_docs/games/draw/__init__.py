"""Draw Dominoes, the traditional game, with its Block and All Fives forms."""
