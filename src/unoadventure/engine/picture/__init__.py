"""A table as an SVG picture."""
