from chowder._events import Text

class Buffer:
    @property
    def size(self) -> int:
        """In bytes."""
    def write(self, text: str) -> int: ...
    def write_text(self, text: Text) -> int: ...
    def take(self) -> str:
        """Return what was written, and empty the buffer."""
