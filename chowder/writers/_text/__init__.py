"""Plain text: `writer` decides the layout, and `_lines` writes it."""
