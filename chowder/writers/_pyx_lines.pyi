from typing import final

from chowder._core.buffer import Buffer
from chowder._events import Start, Tag, Text

@final
class PyxBuffer(Buffer):
    def write_start(self, start: Start) -> int: ...
    def write_end(self, tag: Tag) -> int: ...
    def write_lines(self, text: Text) -> int:
        """As in TagSoup, each line feed has a line of its own."""
    def write_instruction(self, target: str, text: str) -> int: ...
