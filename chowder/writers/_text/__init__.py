"""Plain text: `writer` decides the layout, and `_lines.pxi` writes it."""
