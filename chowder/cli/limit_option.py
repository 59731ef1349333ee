"""`--limit NAME=N`, which every subcommand takes."""

from __future__ import annotations

from collections.abc import Iterable

from chowder.cli.common import UsageError, read_size
from chowder.limits import Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LIMIT_FLAG: dict[str, Any] = {
    "action": "append",
    "metavar": "NAME=N",
    "help": f"such as size=200MB; the names: {', '.join(Limits.__slots__)}",
}


def read_limits(settings: Iterable[str] | None) -> Limits:
    try:
        return Limits(**dict(map(_read_limit, settings or ())))
    except ValueError as error:
        raise UsageError(str(error)) from error


def _read_limit(setting: str) -> tuple[str, int]:
    name, _, value = setting.lower().partition("=")
    name = name.strip().replace("-", "_")
    if name not in Limits.__slots__:
        raise UsageError(f"unknown limit {name!r}; use {', '.join(Limits.__slots__)}")
    if (number := read_size(value)) is None:
        raise UsageError(f"--limit {setting} needs a whole number, such as {name}=5000 or 200MB")
    return name, number
