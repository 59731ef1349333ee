from typing import Generic, TypeVar, final

_Item = TypeVar("_Item")

@final
class Queue(Generic[_Item]):
    """First in, first out. An item is let go as it is taken, while it is still in the cache.

    It is to be emptied between fillings.
    """

    @property
    def size(self) -> int: ...
    def put(self, item: _Item) -> int: ...
    def take_over(self, items: list[_Item]) -> int:
        """Put them all, and leave the list empty."""
    def peek(self, index: int) -> _Item | None: ...
    def take(self) -> _Item | None: ...
