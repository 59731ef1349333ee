"""Every public name, signature and flag is a promise: public_names.txt pins them all.

To add one, add its line there. A line that changes or goes breaks someone's program.
"""

import ast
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
from tests.command import environment
from tests.shared import PROJECT

LAZY = ["chowder", "chowder.filters", "chowder.writers", "chowder.crawl"]
MODULES = [
    *LAZY,
    *(
        f"chowder.{name}"
        for name in "arrow selectors tree crawl.datatrove tagsoup sax etree".split()
    ),
]
# Users get these from chowder, and never make one.
NOT_CONSTRUCTED = ("Node", "Parent", "TokenSource", "VisitContext")
# Each of these is pinned in full under its other name.
ALIASES = ("chowder.Schema", "chowder.filters.Policy")
# Their methods are those of another library's interface.
FOREIGN = ("Reader", "ChowderReader", "ChowderConverter")
EVENT_STUBS = (PROJECT / "chowder/_events.pyi").read_text("utf-8")
REFERENCE = (PROJECT / "docs/api.md").read_text("utf-8")


class Spelled(str):
    __repr__ = str.__str__


def spelled(default):
    if default is inspect.Parameter.empty:
        return default
    if default is None or default == () or isinstance(default, int | str | bytes):
        text = repr(default).replace("'", '"')
        return Spelled(text if len(text) < 20 else "...")
    for text, value in {"len": len, "Limits()": chowder.Limits()}.items():
        if default == value:
            return Spelled(text)
    return Spelled("...")


def signature(function):
    parameters = [
        each.replace(annotation=each.empty, default=spelled(each.default))
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(parameters))


def event_signature(kind):
    """An extension type's constructor cannot be inspected, so it is read from the stub."""
    stubs = ast.parse(EVENT_STUBS).body
    stub = next(node for node in stubs if getattr(node, "name", None) == kind.__name__)
    arguments = next(node.args for node in stub.body if getattr(node, "name", None) == "__init__")
    del arguments.args[0]
    for argument in arguments.args:
        argument.annotation = None
    return f"({ast.unparse(arguments)})".replace("'", '"')


def constructor(kind):
    if kind is chowder.Event or kind.__name__ in NOT_CONSTRUCTED or issubclass(kind, Exception):
        return ""
    return event_signature(kind) if issubclass(kind, chowder.Event) else signature(kind)


def members(kind):
    """Its public members, but for those that it has from a public base."""
    if kind.__name__ in FOREIGN or issubclass(kind, Exception):
        return
    names = {*dir(kind), *vars(kind).get("__annotations__", ())}
    for base in kind.__mro__[1:]:
        if base is tuple or base.__name__ in ("Event", "Node", "Parent", "Leaf"):
            names -= set(dir(base))
    for name in sorted(name for name in names if not name.startswith("_")):
        member = getattr(kind, name, None)
        yield name + (signature(member) if callable(member) else "")


def python_surface():
    for module in map(import_module, MODULES):
        for name in sorted(module.__all__):
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.ismodule(value) or path in ALIASES:
                yield path
            elif inspect.isclass(value):
                yield path + constructor(value)
                yield from (f"{path}.{member}" for member in members(value))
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


def test_the_reference_has_every_name_and_signature():
    spans = set(re.findall(r"`(?:[\w.]+\.)?([^`\n]+)`", REFERENCE))
    # A field that is an argument of the constructor needs no second mention.
    keywords = {word for span in spans for word in re.findall(r"(?:\(|, )(\w+)", span)}
    entries = {re.sub(r"^[\w.]+\.", "", line) for line in python_surface()}
    assert entries - spans - keywords == set()


def test_the_docs_have_every_flag():
    docs = "".join(page.read_text("utf-8") for page in PROJECT.glob("docs/*.md"))
    documented = set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", docs))
    flags = {word for line in command_surface() for word in re.findall(r" (--?[a-z][\w-]*)", line)}
    assert flags - documented == set()


def test_a_checkout_that_is_not_built_says_so(tmp_path):
    unbuilt = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "__pycache__")
    shutil.copytree(PROJECT / "chowder", tmp_path / "chowder", ignore=unbuilt)
    command = [sys.executable, "-S", "-c", "import chowder; chowder.convert('x')"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.stderr.endswith("pip install -e .\n")
