"""Optional dependencies."""

from importlib import import_module
from types import ModuleType

from chowder.errors import ChowderError


class MissingExtraError(ChowderError, ImportError):
    """A feature needs a package that is not installed."""


def require(module: str, extra: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        # Never "pip install chowder[...]": that name on PyPI is another project's.
        raise MissingExtraError(
            f"this needs {error.name}, from the {extra} extra: "
            f"in chowder's checkout, run: pip install '.[{extra}]'"
        ) from None
