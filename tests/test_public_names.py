"""Every public name, signature and flag is a promise: public_names.txt pins them all.

To add one, add its line there. A line that changes or goes breaks someone's program.
"""

import inspect
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import chowder
from chowder.cli import _COMMANDS
from docs.site.public import (
    ALIASES,
    LAZY,
    MODULES,
    constructor,
    event_signature,
    members,
    signature,
)
from tests.command import environment
from tests.shared import PROJECT


def python_surface():
    for module in map(import_module, MODULES):
        for name in sorted(module.__all__):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.ismodule(value) or path in ALIASES:
                yield path
            elif inspect.isclass(value):
                yield path + constructor(value)
                yield from (f"{path}.{member}{call}" for member, call in members(value))
            else:
                yield path + signature(value)


def command_surface():
    for command in _COMMANDS:
        for action in import_module(f"chowder.cli.{command}").make_parser()._actions:
            words = action.option_strings or [action.metavar]
            if action.choices:
                words = [*words, "|".join(action.choices)]
            elif action.option_strings and action.nargs != 0:
                words = [*words, "[VALUE]" if action.nargs == "?" else "VALUE"]
            yield f"chowder {command} {' '.join(words)}"


def test_the_surface_is_as_pinned():
    pinned = set(Path(__file__).with_name("public_names.txt").read_text("utf-8").splitlines())
    found = {*python_surface(), *command_surface()}
    assert {"gone": pinned - found, "new": found - pinned} == {"gone": set(), "new": set()}


@pytest.mark.parametrize("name", "Start End Text Comment Doctype Instruction Raw".split())
def test_an_event_takes_the_keywords_of_its_stub(name):
    kind = getattr(chowder, name)
    keywords = re.findall(r"(?:\(|, )(\w+)", event_signature(kind))
    given = {keyword: {"a": "b"} if keyword == "attrs" else keyword for keyword in keywords}
    event = kind(**given)
    assert {keyword: getattr(event, keyword) for keyword in keywords} == given
    assert event == kind(*given.values())


@pytest.mark.parametrize(
    ("provoke", "attributes"),
    [
        (lambda: chowder.convert("</", strict=True), "code column line"),
        (lambda: chowder.convert("<p id=long>", limits=chowder.Limits(size=5)), "limit"),
        (lambda: chowder.convert("", select=">"), "position selector"),
        (lambda: list(chowder.filters.sanitize(chowder.stream("<x>"), strict=True)), "removal"),
    ],
)
def test_the_attributes_of_errors_are_as_pinned(provoke, attributes):
    with pytest.raises(chowder.ChowderError) as caught:
        provoke()
    assert sorted(vars(caught.value)) == attributes.split()


@pytest.mark.parametrize("name", LAZY)
def test_a_stub_agrees_with_its_lazy_table(name):
    module = import_module(name)
    stub = {}
    exec((PROJECT / name.replace(".", "/") / "__init__.pyi").read_text("utf-8"), stub)
    assert sorted(stub["__all__"]) == module.__all__
    imported = {key: value for key, value in stub.items() if not key.startswith("_")}
    assert imported == {key: getattr(module, key) for key in module.__all__}


def test_importing_chowder_is_enough_to_reach_each_module():
    reachable = [name for name in MODULES if name != "chowder.crawl.datatrove"]
    code = f"import chowder; {', '.join(reachable)}"
    subprocess.run([sys.executable, "-c", code], env=environment(), check=True)


def test_a_checkout_that_is_not_built_says_so(tmp_path):
    unbuilt = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "__pycache__")
    shutil.copytree(PROJECT / "chowder", tmp_path / "chowder", ignore=unbuilt)
    command = [sys.executable, "-S", "-c", "import chowder; chowder.convert('x')"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.stderr.endswith("pip install -e .\n")
