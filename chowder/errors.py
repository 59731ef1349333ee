"""What chowder raises."""


class ChowderError(Exception):
    """The base of every error that chowder raises about its input.

    The one for an unknown encoding is also a `LookupError` and a `ValueError`, and the one for a
    missing extra is also an `ImportError`.
    """


class ParseError(ChowderError):
    """A departure from the HTML standard: given to `on_error`, or raised in strict mode.

    It has a `code`, a `line` and a `column`. The tokenizer's codes are the standard's. The standard
    names none for tree construction, so those, such as `unexpected-end-tag`, are chowder's.
    """

    def __init__(self, code: str, line: int, column: int) -> None:
        super().__init__(code, line, column)
        self.code = code
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.code}"


class LimitError(ChowderError):
    """The input went past the field of `Limits` that `limit` names."""

    def __init__(self, limit: str, message: str) -> None:
        super().__init__(limit, message)
        self.limit = limit

    def __str__(self) -> str:
        return str(self.args[1])


class BinaryInputError(ChowderError):
    """The input is not markup but a known binary format, such as PDF."""


class FetchError(ChowderError, OSError):
    """A URL cannot be fetched. `status` is the server's, if that is the cause."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class SelectorError(ChowderError, ValueError):
    """A selector is malformed or too large. `position` is an index into `selector`."""

    def __init__(self, message: str, selector: str, position: int) -> None:
        super().__init__(message, selector, position)
        self.selector = selector
        self.position = position

    def __str__(self) -> str:
        shown = self.selector if len(self.selector) <= 80 else self.selector[:77] + "..."
        return f"{self.args[0]} at position {self.position} of selector {shown!r}"


class VisitorError(ChowderError):
    """A visitor's callback returned `{"error": message}`, or a value that means nothing."""


class UnknownEncodingError(ChowderError, LookupError, ValueError):
    """The caller named an encoding that does not exist."""


class BalanceError(ChowderError, ValueError):
    """A filter yielded something that is not an event, or left a start or an end unmatched."""


class PolicyError(ChowderError):
    """`sanitize(strict=True)` met something outside its policy: `removal` says what and where."""

    def __init__(self, removal: object) -> None:
        super().__init__(removal)
        self.removal = removal
