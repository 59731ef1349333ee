"""The option `--interpreted`: import each .py module rather than the extension built from it."""

import sys
from importlib.machinery import PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path


class SourceFinder:
    @staticmethod
    def find_spec(name, path, target=None):
        if not name.startswith("chowder."):
            return None
        built = PathFinder.find_spec(name, path)
        if built is None or built.origin is None:
            return None
        source = Path(built.origin).with_name(name.rpartition(".")[2] + ".py")
        return spec_from_file_location(name, source) if source.exists() else None


def install():
    sys.meta_path.insert(0, SourceFinder)


def pytest_addoption(parser):
    parser.addoption("--interpreted", action="store_true", help="run the .py modules uncompiled")


def pytest_load_initial_conftests(early_config):
    if early_config.known_args_namespace.interpreted:
        install()
