"""The public modules, and the signatures of their names, for the reference and for the tests."""

import ast
import inspect
from pathlib import Path

import chowder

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
# Each of these is described in full under its other name.
ALIASES = ("chowder.Schema", "chowder.filters.Policy")
# Their methods are those of another library's interface.
FOREIGN = ("Reader", "ChowderReader", "ChowderConverter")
EVENT_STUBS = Path(chowder.__file__).with_name("_events.pyi").read_text("utf-8")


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
    """The name and signature of each public member, but for those of a public base."""
    if kind.__name__ in FOREIGN or issubclass(kind, Exception):
        return
    names = {*dir(kind), *vars(kind).get("__annotations__", ())}
    for base in kind.__mro__[1:]:
        if base is tuple or base.__name__ in ("Event", "Node", "Parent", "Leaf"):
            names -= set(dir(base))
    for name in sorted(name for name in names if not name.startswith("_")):
        member = getattr(kind, name, None)
        yield name, signature(member) if callable(member) else ""
