"""Test data and tools from outside the project, which live in ../shared."""

import gzip
import importlib.util
import os
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

PROJECT = Path(__file__).resolve().parent.parent
SHARED = PROJECT.parent / "shared"


def unavailable(reason):
    """Skip the test, or fail it in CI, where everything must be present."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def program(name):
    return shutil.which(name) or unavailable(f"{name} is not installed")


def heavy(package, request):
    """For a test that runs a large package in other processes, beyond `--interpreted`."""
    if request.config.getoption("interpreted"):
        pytest.skip("it runs with the compiled suite")
    if importlib.util.find_spec(package) is None:
        unavailable(f"{package} is not installed: it is in the extra called integration")


def shared_path(relative):
    path = SHARED / relative
    if not path.exists():
        unavailable(f"../shared/{relative} is absent: outside test data is not part of the project")
    return path


def shared_tool(name):
    """Import a script of ../shared/tools."""
    folder = str(shared_path(f"tools/{name}.py").parent)
    if folder not in sys.path:
        sys.path.append(folder)
    return importlib.import_module(name)


@cache
def pages(*folders):
    """The real pages, as {file name: bytes}."""
    return {
        path.name.removesuffix(".html.gz"): gzip.decompress(path.read_bytes())
        for folder in folders or ("articles", "reference-pages")
        for path in sorted(shared_path(f"data/{folder}").glob("*.html.gz"))
    }
