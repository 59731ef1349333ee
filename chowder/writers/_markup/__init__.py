"""HTML, XML and PYX: the writers that keep every element."""
