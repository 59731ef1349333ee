"""Code blocks, however they are marked up."""
