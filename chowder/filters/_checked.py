"""The stream's contract, as a filter."""

from collections.abc import Iterable, Iterator

from chowder._core.misuse import culprit
from chowder._core.stage import Checked
from chowder._events import Event
from chowder.errors import BalanceError


def checked(events: Iterable[Event], name: str | None = None) -> Iterator[Event]:
    """Pass events on unchanged, and raise `BalanceError` at the first one that breaks the stream.

    The message names the likely mistake and the filter: `name`, or else the generator's own.
    """
    if name is None:
        name = getattr(events, "__name__", None)
    if not isinstance(events, Iterable):
        raise BalanceError(
            f"{culprit(name)} returned {type(events).__name__}, not events: "
            "a filter must yield them"
        )
    return Checked(events, name, True)
