"""Headings as an outline, and the outline as pages."""
