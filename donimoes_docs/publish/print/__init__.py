"""Files for paper: a printer's interior and cover, and a handout."""
