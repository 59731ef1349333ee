"""Optional dependencies."""

import sys
from importlib import import_module
from types import ModuleType

from chowder.errors import ChowderError

# Each optional package: its extra in pyproject.toml, and the oldest version that will do.
EXTRAS = {
    "datatrove": ("cluster", "0.10"),
    "fsspec": ("remote", "2024.2"),
    "lxml": ("xslt", "5.4"),
    "pyarrow": ("parquet", "21"),
    "tokenizers": ("tokens", "0.15"),
}


class MissingExtraError(ChowderError, ImportError):
    """A feature needs a package that is not installed."""


def require(module: str) -> ModuleType:
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        package = module.partition(".")[0]
        extra, oldest = EXTRAS[package]
        # Never "pip install chowder[...]": that name on PyPI is another project's.
        raise MissingExtraError(
            f"this needs {error.name}, from the {extra} extra; "
            f'to install it, run: {_installer()} "{package}>={oldest}"'
        ) from None


def _installer() -> str:
    """For this Python, which a bare `pip` may not serve. Environments that uv makes have no pip."""
    from importlib.util import find_spec

    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
