"""Diagrams and scenes, drawn as SVG."""
