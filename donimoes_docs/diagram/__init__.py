"""The diagram language: text to Diagram and back, and Diagram to SVG and alt text."""
