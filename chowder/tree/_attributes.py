"""An element's attributes, as a mapping that can be changed."""

from collections.abc import Iterator, MutableMapping
from typing import cast

from chowder._events import Start
from chowder.tree._links import Link


class Attributes(MutableMapping[str, str]):
    """Events are read-only, so each change gives the element a new `Start`."""

    __slots__ = ("_element",)

    def __init__(self, element: Link) -> None:
        self._element = element

    @property
    def _start(self) -> Start:
        return cast(Start, self._element._event)

    def __getitem__(self, name: str) -> str:
        return self._start.attrs[name]

    def __setitem__(self, name: str, value: str) -> None:
        self._element._event = self._start.replace(attrs={**self._start.attrs, name: value})

    def __delitem__(self, name: str) -> None:
        attrs = dict(self._start.attrs)
        del attrs[name]
        self._element._event = self._start.replace(attrs=attrs)

    def clear(self) -> None:
        self._element._event = self._start.replace(attrs={})

    def __iter__(self) -> Iterator[str]:
        return iter(self._start.attrs)

    def __len__(self) -> int:
        return len(self._start.attrs)

    def __repr__(self) -> str:
        return repr(dict(self._start.attrs))
