"""MkDocs hooks: the pages that come from outside docs/, from docstrings and from the parsers.

In a page, a line `::: MODULE [NAME ...]` stands for those names or else for the whole module, and
`::: commands` for the subcommands' flags. chowder must be built, because this imports it.
"""

import inspect
import re
import textwrap
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from public import ALIASES, MODULES, constructor, members, signature

from chowder.cli import _COMMANDS

PROJECT = Path(__file__).parents[2]
ROOT_PAGES = {"index.md": "README.md"} | {
    name: name for name in ("CHANGELOG.md", "CONTRIBUTING.md")
}
# Links are written to work in the repository. These make them work in the site.
LINKS = {
    r"\]\(docs/": "](",
    r"\]\(\.\./README\.md": "](index.md",
    r"\]\(\.\./examples/": "](examples.md#",
    r"\]\(\.\./": "](",
}
DIRECTIVE = re.compile(r"^::: (.*)$", re.MULTILINE)
# In a docstring, a line such as "name, other: what they mean".
FIELD = re.compile(r"^([\w-]+(?:, [\w-]+)*): ", re.MULTILINE)


def on_files(files: Files, config: Any) -> None:
    pages = {page: (PROJECT / name).read_text("utf-8") for page, name in ROOT_PAGES.items()}
    pages["examples.md"] = "\n\n".join(examples())
    for page, content in pages.items():
        files.append(File.generated(config, page, content=content))


def on_page_markdown(markdown: str, page: Any, **unused: Any) -> str:
    for written, wanted in LINKS.items():
        markdown = re.sub(written, wanted, markdown)
    markdown = DIRECTIVE.sub(lambda line: "\n\n".join(expanded(*line[1].split())) + "\n", markdown)
    if page.file.src_uri == "api.md":
        paths = (f"{each}.{name}" for each in MODULES for name in public_names(each))
        if missing := [path for path in paths if f"{{#{path}}}" not in markdown]:
            raise PluginError(f"docs/api.md lacks {', '.join(missing)}")
    return markdown


def examples() -> Iterator[str]:
    yield "# Example programs"
    yield "These files are in the `examples` folder, and the tests run each of them."
    for path in sorted(PROJECT.glob("examples/*.*")):
        yield heading(2, path.name, path.name)
        yield fenced(path.read_text("utf-8"), path.suffix[1:])


def expanded(module: str, *names: str) -> Iterator[str]:
    if module == "commands":
        for command in _COMMANDS:
            yield f"## chowder {command}"
            yield fenced(
                import_module(f"chowder.cli.{command}").make_parser().format_help(), "text"
            )
        return
    if not names:
        yield heading(2, module, module)
        yield from described(import_module(module))
    for name in names or public_names(module):
        yield from entry(f"{module}.{name}", getattr(import_module(module), name))


def public_names(module: str) -> list[str]:
    """Its functions, and then its classes."""
    values = {name: getattr(import_module(module), name) for name in import_module(module).__all__}
    names = (name for name in values if f"{module}.{name}" not in (*MODULES, *ALIASES))
    return sorted(names, key=lambda name: (inspect.isclass(values[name]), name))


def entry(path: str, value: Any) -> Iterator[str]:
    if not value.__doc__:
        raise PluginError(f"{path} has no docstring")
    is_class = inspect.isclass(value)
    yield heading(3, path.rpartition(".")[2], path)
    call = path + (constructor(value) if is_class else signature(value))
    yield fenced(
        textwrap.fill(call, 84, subsequent_indent="    ", break_long_words=False), "python"
    )
    bases = [f"`{base.__name__}`" for base in getattr(value, "__bases__", ()) if is_public(base)]
    if bases:
        yield f"A subclass of {' and '.join(bases)}."
    yield from described(value)
    if is_class:
        yield from described_members(value, call)


def is_public(kind: type) -> bool:
    return issubclass(kind, Exception) or any(kind.__name__ in public_names(m) for m in MODULES)


def described_members(kind: type, call: str) -> Iterator[str]:
    others = []
    for name, arguments in members(kind):
        member = getattr(kind, name, None)
        has_own_doc = callable(member) or inspect.isdatadescriptor(member)
        if has_own_doc and member.__doc__ and not issubclass(kind, tuple):
            yield f"`{name}{arguments}`\n: " + "\n\n    ".join(described(member))
        elif not re.search(rf"\b{name}\b", call + str(kind.__doc__)):
            others.append(f"`{name}{arguments}`")
    if others:
        yield f"It also has {', '.join(others)}."


def described(value: object) -> Iterator[str]:
    """A docstring's paragraphs, as Markdown."""
    for paragraph in inspect.cleandoc(value.__doc__ or "").split("\n\n"):
        title, _, rest = paragraph.partition("\n")
        if paragraph.startswith(">>>"):
            yield fenced(paragraph, "pycon")
        elif rest and not rest.strip("-"):
            yield f"#### {title}"
        elif all(FIELD.match(line) for line in re.findall(r"(?m)^\S.*", paragraph)) and (
            rest or title[0].islower()
        ):
            yield FIELD.sub(r"- **\1**: ", paragraph)
        else:
            yield paragraph


def heading(level: int, text: str, anchor: str) -> str:
    return f"{'#' * level} {text} {{#{anchor}}}"


def fenced(code: str, language: str) -> str:
    return f"````{language}\n{code.rstrip()}\n````"
