"""Images as files beside the output."""

from chowder.filters._images.save import save_images

__all__ = ["save_images"]
