"""The bounds on everything that chowder holds in memory."""

from __future__ import annotations

from collections.abc import Callable

from chowder.errors import LimitError

MIB = 1 << 20
# Attribute offsets within a tag are 32 bits wide.
_LARGEST = (1 << 31) - 1


class Limits:
    """How much of a document may be held at once. Each default is far above what pages need.

    Going past `size` raises `LimitError`. Going past another limit costs structure, never text,
    and is reported to `on_warning`.

    window, window_bytes: nodes, and bytes of input, held back while they could still change.
    depth: open elements.
    attributes: attributes on one element.
    formatting: active formatting elements.
    nesting: levels of lists and quotes in Markdown.
    size: bytes in one tag or comment, one crawl record, or a document that must be held whole.
    """

    # Not a dataclass: importing that module costs a sixth of the command's start-up.
    __slots__ = ("attributes", "depth", "formatting", "nesting", "size", "window", "window_bytes")
    window: int
    window_bytes: int
    depth: int
    attributes: int
    formatting: int
    nesting: int
    size: int

    def __init__(
        self,
        *,
        window: int = 16_384,
        window_bytes: int = 2 * MIB,
        depth: int = 512,
        attributes: int = 1024,
        formatting: int = 64,
        nesting: int = 32,
        size: int = 64 * MIB,
    ) -> None:
        given = locals()
        for name in self.__slots__:
            value = given[name]
            # A table needs html, body, table, tbody, tr and td, and room for a cell's content.
            least = 8 if name == "depth" else 1
            if not isinstance(value, int) or not least <= value <= _LARGEST:
                raise ValueError(
                    f"limit {name} must be a whole number from {least} to {_LARGEST}, not {value!r}"
                )
            object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Limits is read-only: make a new one")

    def __getstate__(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in self.__slots__}

    def __setstate__(self, state: dict[str, int]) -> None:
        Limits.__init__(self, **state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Limits) and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(tuple(self.__getstate__().values()))

    def __repr__(self) -> str:
        return f"Limits({', '.join(f'{k}={v}' for k, v in self.__getstate__().items())})"


DEFAULT_LIMITS = Limits()


def limit_error(what: str, limit: str, limits: Limits) -> LimitError:
    """The refusal for `what` (such as "a tag"), which is over the limit named `limit`."""
    return LimitError(
        limit,
        f"{what} is over the {limit} limit of {getattr(limits, limit):,}; "
        f"raise it with {_how(limit)}",
    )


_COSTS = {
    "window": "a repair reached back further than the window, so some content stays where it was",
    "depth": "elements nest deeper than the limit, so the deepest became siblings",
    "attributes": "an element has more attributes than the limit, so the rest were ignored",
    "formatting": "too many formatting elements were left unclosed, so some were not reopened",
}


class LimitReporter:
    """Reports each limit that costs structure once a document, or raises it in strict mode."""

    def __init__(
        self, limits: Limits, on_warning: Callable[[str], object] | None, *, strict: bool = False
    ) -> None:
        self._limits = limits
        self._on_warning = on_warning
        self._strict = strict
        self._reported: set[str] = set()

    def __call__(self, limit: str) -> None:
        if limit not in self._reported:
            self._reported.add(limit)
            value = getattr(self._limits, limit)
            self.warn(f"{limit}: {_COSTS[limit]}; raise it from {value:,} with {_how(limit)}")

    def warn(self, message: str) -> None:
        """Pass on a warning, which begins with its name and a colon."""
        name = message.partition(":")[0]
        if self._strict and name in Limits.__slots__:
            raise LimitError(name, message)
        if self._on_warning is not None:
            self._on_warning(message)


def _how(limit: str) -> str:
    return f"--limit {limit}=N or Limits({limit}=N)"
