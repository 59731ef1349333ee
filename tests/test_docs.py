"""Every Python example in the README, the docs and the public docstrings runs, and links hold."""

import doctest
import re
import shlex
import shutil
import sys
from types import ModuleType

import pytest

import chowder
from tests.command import run
from tests.shared import PROJECT

PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
BLOCK = re.compile(r"^(`{3,})(\w*)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def beside_a_page(tmp_path, monkeypatch):
    shutil.copy(PROJECT / "examples/page.html", tmp_path)
    shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def blocks(page, *languages):
    found = BLOCK.findall(page.read_text("utf-8"))
    return [code for _, language, code in found if language in languages]


def check_doctest(text, namespace, name):
    test = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False)
    assert runner.run(test, clear_globs=False).failed == 0
    namespace.update(test.globs)


@each_page
def test_python_examples(page, beside_a_page, monkeypatch):
    module = ModuleType("example")  # A real module, so that what it defines can be pickled.
    monkeypatch.setitem(sys.modules, "example", module)
    for code in blocks(page, "python", "pycon"):
        if code.startswith(">>>"):
            check_doctest(code, vars(module), page.name)
        else:
            exec(compile(code, page.name, "exec"), vars(module))


@each_page
def test_console_examples(page, beside_a_page):
    """A `console` block holds commands, each after a dollar sign, with their output."""
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            program, *arguments = shlex.split(command, comments=True)
            result = run(*arguments)
            assert (program, result.returncode) == ("chowder", 0), result.stderr
            matches = doctest.OutputChecker().check_output
            assert matches(expected, result.stdout.decode(), doctest.ELLIPSIS), result.stdout


@each_page
def test_links_lead_to_files(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    targets = re.findall(r"\]\((?!\w+:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_docstring_examples(beside_a_page):
    modules = (chowder, chowder.filters, chowder.writers)
    public = {name: getattr(module, name) for module in modules for name in module.__all__}
    examples = {name: value for name, value in public.items() if ">>>" in (value.__doc__ or "")}
    assert {"convert", "stream"} <= examples.keys()
    for name, value in examples.items():
        check_doctest(value.__doc__, {**public, **vars(sys.modules[value.__module__])}, name)
