"""New problems as a chapter of markdown: a fresh one, or an author's own made longer."""
