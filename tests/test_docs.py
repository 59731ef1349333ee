"""Every example in the README, the docs and the public docstrings runs.

A page's blocks run in order, in one folder, by their language:

python: a program, or a doctest.
sh: commands, which must succeed.
console: the same, each after a dollar sign and followed by its output.
py: a change to chowder itself, which has a test of its own.
text: a diagram.

A block whose first line is a comment with a file's name is saved as that file.
"""

import doctest
import json
import re
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

import chowder
from docs.site.public import MODULES
from tests.command import environment, script_in
from tests.crawl.archives import HTML, LAYOUTS, http, parquet, record, tree
from tests.inputs.containers import epub, xhtml, zipped
from tests.inputs.test_web import serving
from tests.shared import PROJECT, program

PAGES = sorted([*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md")])
BLOCK = re.compile(r"^(`{3,})(\w*)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"(?:#|<!--) (\w+\.\w+)(?: -->)?\n")
FETCHED = "https://example.org"  # The tests' own server stands in for this host.
PAGE = (PROJECT / "examples/page.html").read_bytes()
GIF = b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
SITE = {
    "index.html": b"<title>Harbour</title><nav><a href=/>Home</a></nav><main><h1>Harbour</h1>"
    b"<p>See <a href=guide/#s2>low water</a> and <a href=old.html>last year</a>."
    b"<p><img src=img/chart.gif alt=Chart>",
    "guide/index.html": b"<main><h1>Guide</h1><h2 id=s2>Low water</h2><p>At dawn.",
    "img/chart.gif": GIF,
}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Go to a folder with the files that the examples name, and serve the URLs that they do."""
    pages = [
        ("soups/clam", PAGE, 200),
        ("herbs/bay", b"<h1>Bay leaves</h1><p>Add one to the pot.", 200),
        ("gone", b"<p>Gone", 404),
    ]
    crawl = LAYOUTS["warc.gz"](
        record(http(body, HTML, status=status), f"https://example.com/{path}")
        for path, body, status in pages
    )
    model = {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}
    tokenizer = {"version": "1.0", "pre_tokenizer": {"type": "Whitespace"}, "model": model}
    files = {
        "crawl.warc.gz": crawl,
        "segments/1.warc.gz": crawl,
        "segments/2.warc.gz": crawl,
        "scrape.parquet": parquet([{"body": PAGE}]),
        "book.epub": epub(["a.xhtml"], {"OPS/a.xhtml": xhtml("<h1>Tides</h1>")}),
        "export.zip": zipped(SITE),
        "tokenizer.json": json.dumps(tokenizer).encode(),
    }
    tree(tmp_path, files | {f"site/{name}": data for name, data in SITE.items()})
    for folder in (tmp_path, tmp_path / "examples"):
        shutil.copytree(PROJECT / "examples", folder, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")
    with serving() as running:
        running.replies["/"] = (200, {"Content-Type": "text/html"}, PAGE)
        yield running


def blocks(text):
    return [(language, code) for _, language, code in BLOCK.findall(text)]


def check_doctest(text, namespace, name):
    test = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS, verbose=False)
    assert runner.run(test, clear_globs=False).failed == 0
    namespace.update(test.globs)


def shell(command):
    env = environment(PATH=script_in(Path(".venv/bin")))
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run([program("sh"), "-c", command], env=env, encoding="utf-8", **merged)
    assert done.returncode == 0, f"{command}\n{done.stdout}"
    return done.stdout


def check_commands(code):
    """CI itself installs and tests. A benchmark takes minutes, so only its flags are checked."""
    in_ci = (PROJECT / ".ci/run").read_text("utf-8")
    for command in re.split(r"\n| && ", code.strip()):
        if re.match(r"python3 -m venv|\.venv/bin/(pytest|mkdocs)", command):
            assert command in in_ci
        elif benchmark := re.match(r"python -m asv_benchmarks\.(\w+)", command):
            source = (PROJECT / f"asv_benchmarks/{benchmark[1]}.py").read_text("utf-8")
            assert all(f'"{flag}"' in source for flag in re.findall(r"--[\w-]+", command))
        elif not re.fullmatch(r"\.venv/bin/pip install (\.|-e '\.\[\w+\]')", command):
            shell(command)


def check_console(code):
    for example in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        output = shell(command).removesuffix("\n") + "\n"
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


@each_page
def test_examples(page, server, monkeypatch):
    module = ModuleType("example")  # A real module, so that what it defines can be pickled.
    monkeypatch.setitem(sys.modules, "example", module)
    for language, code in blocks(page.read_text("utf-8").replace(FETCHED, server.url)):
        if named := FILE_NAME.match(code):
            Path(named[1]).write_text(code, "utf-8")
        if language == "python" and code.startswith(">>>"):
            check_doctest(code, vars(module), page.name)
        elif language == "python":
            exec(compile(code, page.name, "exec"), vars(module))
        elif language == "sh":
            check_commands(code)
        elif language == "console":
            check_console(code)
        else:
            assert named or language == "text" or (language, page.stem) == ("py", "architecture")


def test_docstring_examples():
    modules = list(map(import_module, MODULES))
    values = {*modules, *(getattr(each, name) for each in modules for name in each.__all__)}
    examples = [value for value in values if ">>>" in (value.__doc__ or "")]
    assert {chowder.convert, chowder.tree} <= set(examples)
    public = {"chowder": chowder, **{name: getattr(chowder, name) for name in chowder.__all__}}
    for value in examples:
        home = sys.modules[getattr(value, "__module__", value.__name__)]
        check_doctest(value.__doc__, {**public, **vars(home)}, value.__name__)


def test_the_extras_that_are_named_exist():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    text = "".join(page.read_text("utf-8") for page in PAGES if page.name != "CHANGELOG.md")
    named = set(map("".join, re.findall(r"'\.\[(\w+)\]'|`(\w+)`\sextra", text)))
    assert "parquet" in named
    assert named <= project["optional-dependencies"].keys()


@each_page
def test_links_lead_to_files(page):
    """In the repository, that is. The site's build checks its own links, and their fragments."""
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    targets = re.findall(r"\]\((?!\w+:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (PROJECT / "README.md").read_text("utf-8")
    paths = [page.relative_to(PROJECT).as_posix() for page in PAGES]
    assert [path for path in paths if f"({path})" not in readme] == ["README.md"]


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of chowder to change, which Python finds first from the current folder."""
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(Path(chowder.__file__).parent, tmp_path / "chowder")


def how_to(title):
    guide = (PROJECT / "docs/architecture.md").read_text("utf-8")
    section = guide.partition(f"## {title}\n")[2].partition("\n## ")[0]
    return section, [code for _, code in blocks(section)]


def insert(path, place, text):
    source = path.read_text("utf-8")
    assert source.count(place) == 1
    path.write_text(source.replace(place, place + text), "utf-8")


def printed(expression):
    command = [sys.executable, "-c", f"import chowder; print({expression}, end='')"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_adding_an_idiom(package):
    section, (row, function) = how_to("Adding an idiom")
    page = re.search("`(<span.*?)`", section)[1]
    assert printed(f"chowder.convert({page!r})") == ""
    insert(package / "filters/_idioms/table.py", "\nCODE = [", f"{row},")
    (package / "filters/_idioms/keys.py").write_text(function)
    assert printed(f"chowder.convert({page!r})") == "`Ctrl+C`\n"


def test_adding_a_filter(package):
    section, (function,) = how_to("Adding a filter")
    row = re.search('`("_shout".*?)`', section)[1]
    insert(package / "filters/__init__.py", "    {\n", f"{row},")
    (package / "filters/_shout.py").write_text(function)
    assert printed("chowder.convert('<b>ho', filters=[chowder.filters.shout])") == "**HO**\n"
