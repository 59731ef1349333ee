"""Stopping a page that takes too long in this process. `_workers` does it for the others."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal as signal
    from types import FrameType
else:
    # Its wrapper's enums would cost more than a short page does, and slow every start.
    import _signal as signal

DEFAULT_TIMEOUT = 600
_YEARS = 10**8


class PageStopped(BaseException):
    """Its message is the page's error. A filter's `except Exception` must not catch it."""


def timed_out(seconds: float) -> str:
    return f"timeout: the page took over {seconds:g} seconds; allow more with --timeout"


def can_interrupt() -> bool:
    """Only the main thread can, not on Windows, and not if the program has a use for SIGALRM."""
    try:
        is_free = signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
        return is_free and signal.signal(signal.SIGALRM, signal.SIG_DFL) == signal.SIG_DFL
    except (AttributeError, ValueError):
        return False


class Alarm:
    """Raises `PageStopped` in a block that lasts over `seconds`."""

    def __init__(self, seconds: float | None) -> None:
        self._seconds = seconds or 0

    def __enter__(self) -> None:
        self._is_set, self._has_rung = bool(self._seconds) and can_interrupt(), False
        if self._is_set:
            signal.signal(signal.SIGALRM, self._ring)
            # It goes on ringing, for a filter that catches everything.
            signal.setitimer(signal.ITIMER_REAL, min(self._seconds, _YEARS), 0.1)

    def _ring(self, number: int, frame: FrameType | None) -> None:
        self._has_rung = True
        if frame is None or frame.f_globals is not globals():
            raise PageStopped(timed_out(self._seconds))

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if self._is_set:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
        if self._has_rung and (kind is None or issubclass(kind, Exception)):
            raise PageStopped(timed_out(self._seconds))
