"""Filters named on the command line, in forms that can be sent to worker processes."""

import os
import sys
from collections.abc import Callable, Iterator
from importlib import import_module

from chowder._core.stage import Stage
from chowder._events import Event
from chowder.cli.common import UsageError
from chowder.errors import ChowderError


class FilterError(ChowderError):
    """A user's filter raised an exception."""


class UserFilter:
    """The generator that `--filter module:function` names, with its faults put in one line."""

    def __init__(self, name: str) -> None:
        path, _, attribute = name.rpartition(":")
        if not path or not attribute:
            raise UsageError(f"--filter takes module:function, not {name!r}")
        folder, module = os.path.split(path.removesuffix(".py"))
        known = set(sys.modules) - {module}
        self.name = self.__name__ = name
        self.function = _load(name, os.path.abspath(folder), module, attribute)
        # What `--resume` knows it by, and the files that no output may replace.
        self.__module__, self.__qualname__ = module, attribute
        loaded = (sys.modules[each] for each in set(sys.modules) - known)
        self.files = [file for each in loaded if (file := getattr(each, "__file__", None))]

    def __reduce__(self) -> tuple[object, ...]:
        return UserFilter, (self.name,)

    def __call__(self, events: Iterator[Event]) -> Iterator[Event]:
        try:
            return self.function(events)
        except Exception as error:
            raise _blame(self.name, error) from error

    def blamed(self, results: Stage) -> Stage:
        return _Blamed(self.name, results)


class _Blamed(Stage):
    def __init__(self, name: str, results: Stage) -> None:
        self.name = name
        self.follow(results)

    def refill(self, most: int) -> bool:
        try:
            self.out = self.source.take(most)
        except (ChowderError, MemoryError, OSError):
            raise  # These pass through it from the stages before, and name their own cause.
        except Exception as error:
            raise _blame(self.name, error) from error
        return bool(self.out)


def _blame(name: str, error: Exception) -> FilterError:
    return FilterError(f"filter {name} failed: {type(error).__name__}: {error}")


def _load(name: str, folder: str, module: str, attribute: str) -> Callable[..., Iterator[Event]]:
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        function = getattr(import_module(module), attribute)
    except Exception as error:
        raise UsageError(f"cannot load filter {name}: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise UsageError(f"filter {name} is not a function")
    return function  # type: ignore[no-any-return]
