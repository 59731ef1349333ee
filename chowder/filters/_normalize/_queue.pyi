from typing import Any, final

@final
class Queue:
    """First in, first out, at a third of a list's cost. It is to be emptied between fillings."""

    @property
    def size(self) -> int: ...
    def put(self, item: object) -> int: ...
    def take(self) -> Any: ...
