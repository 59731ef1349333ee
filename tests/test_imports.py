"""Imports point one way, those inside functions too."""

import re

from tests.shared import PROJECT

LAYERS = [
    "_events errors limits _core",
    "_scan _parser tagsoup selectors",
    "tree",
    "_rewriter",
    "filters _metadata",
    "writers",
    "_inputs _visitor _chunks _tables sax etree",
    "_pipeline",
    "crawl arrow",
    "cli __main__",
]
RANKS = {name: rank for rank, names in enumerate(LAYERS) for name in names.split()}
# `Node.to_html` and the like.
ALLOWED = {("tree/_nodes.py", "writers"), ("tree/_nodes.py", "_pipeline")}
IMPORT = re.compile(
    r"(?m)^\s*(?:from chowder\.(\w+)|from chowder import (.*)|import chowder\.(\w+))"
)


def test_no_module_imports_a_later_layer():
    faults = set()
    for path in (PROJECT / "chowder").rglob("*"):
        name = path.relative_to(PROJECT / "chowder").as_posix()
        if path.suffix not in (".py", ".pyx", ".pxd", ".pxi") or name == "__init__.py":
            continue
        rank = RANKS[re.split("[/.]", name)[0]]
        for found in IMPORT.findall(path.read_text("utf-8")):
            for target in re.findall(r"\w+", "".join(found).partition(" as ")[0]):
                # A public name of the package may be from any layer below the crawl's.
                later = 0 if target == "__version__" else RANKS.get(target, RANKS["_pipeline"])
                if later > rank and (name, target) not in ALLOWED:
                    faults.add((name, target))
    assert not faults


def test_the_root_holds_only_the_public_modules_the_scanner_and_the_events():
    sources = [path for path in (PROJECT / "chowder").glob("*.p*") if path.suffix != ".pyd"]
    stems = {path.name.partition(".")[0] for path in sources if path.suffix != ".so"}
    assert stems <= {
        "__init__",
        "__main__",
        "_events",
        "_scan",
        "arrow",
        "errors",
        "etree",
        "limits",
    }
