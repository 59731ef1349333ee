"""The flags of `chowder convert` that say how to read and filter a page, and their `Pipeline`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from chowder import filters
from chowder._pipeline import Pipeline
from chowder._pipeline.options import FORMATS
from chowder.cli import image_options, writer_options
from chowder.cli.arguments import ENCODING, LIMIT
from chowder.cli.common import UsageError, read_limits, read_schema

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from chowder.filters._sanitize import Policy

# Flags that are options of `Pipeline` as they stand.
_PASSED_ON = (
    "encoding fragment schema scripting strict base_url first main_content explain "
    "front_matter pretty root"
).split()
_SELECTORS = ("select", "drop", "unwrap", "keep")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--to",
        choices=FORMATS,
        default="markdown",
        metavar="FORMAT",
        help=f"{FORMATS[0]} (default), {', '.join(FORMATS[1:])}",
    )

    add = parser.add_argument_group("reading").add_argument
    add("--encoding", **ENCODING)
    add(
        "--fragment",
        nargs="?",
        const="div",
        metavar="CONTEXT",
        help="parse as the content of this element, such as td (default: div)",
    )
    add(
        "--schema", metavar="NAME", help="repair rules: html (default), tagsoup, xml, xhtml, *.tssl"
    )
    add("--scripting", action="store_true", help="read noscript as a browser with scripts does")
    add("--strict", action="store_true", help="stop at the first parse error")
    add("--limit", **LIMIT)

    add = parser.add_argument_group("filters").add_argument
    add("--base-url", metavar="URL", help="make links and images absolute, from this address")
    add(
        "--select",
        action="append",
        metavar="SELECTOR",
        help="keep only what matches this CSS selector",
    )
    add("--first", action="store_true", help="keep only the first match, and stop reading")
    add("--drop", action="append", metavar="SELECTOR", help="remove what matches")
    add("--unwrap", action="append", metavar="SELECTOR", help="keep the content but not the tags")
    add("--main-content", action="store_true", help="keep the article, without menus and footers")
    add("--keep", action="append", metavar="SELECTOR", help="spare this from --main-content")
    add("--explain", action="store_true", help="note what --main-content drops, and why")
    add(
        "--preset",
        choices=["lenient", "standard", "strict", "none"],
        help="how much to drop (default: standard, for Markdown, Djot and text)",
    )
    add("--filter", action="append", metavar="MODULE:FUNCTION", help="a generator of your own")

    add = parser.add_argument_group("safety").add_argument
    add("--policy", metavar="FILE.toml", help="the sanitizer's allow-list")
    add("--allow-tags", metavar="A,B,C", help="the only tags that the sanitizer keeps")
    add("--unsafe", action="store_true", help="do not sanitize: keep scripts and their URLs")

    add = parser.add_argument_group("output").add_argument
    add("--front-matter", action="store_true", help="Markdown: begin with metadata, as YAML")
    add("--pretty", action="store_true", help="HTML: indent where that changes no rendering")
    add("--root", metavar="NAME", help="XML: wrap the output in this element")


def make_pipeline(args: Namespace, are_pages: Callable[[], bool]) -> Pipeline:
    try:
        return Pipeline(args.to, **_options(args, are_pages))
    except (TypeError, ValueError) as error:
        raise UsageError(_naming_flags(str(error), args)) from error


def _naming_flags(message: str, args: Namespace) -> str:
    """Speak of the flag that was typed, and not of the keyword that it became."""
    for name, value in vars(args).items():
        flag = ("--no-" if value is False else "--") + name.replace("_", "-")
        message = message.replace(f"option {name!r} is for", f"{flag} is for")
    return message


def _options(args: Namespace, are_pages: Callable[[], bool]) -> dict[str, Any]:
    given = vars(args)
    options = {name: given[name] for name in _PASSED_ON if given[name] not in (None, False)}
    options |= {name: ", ".join(given[name]) for name in _SELECTORS if given[name]}
    options |= {name: given[name] for name in writer_options.NAMES if name in given}
    if args.fragment is not None and ("." in args.fragment or "/" in args.fragment):
        raise UsageError(f"--fragment took {args.fragment} as its element; put the file first")
    if args.schema is not None:
        options["schema"] = read_schema(args.schema)
    if args.preset is not None:
        options["preset"] = None if args.preset == "none" else args.preset
    if args.limit:
        options["limits"] = read_limits(args.limit)
    if args.filter:
        from chowder.cli.user_filters import UserFilter

        options["filters"] = [UserFilter(name) for name in args.filter]
    if image_filter := image_options.make_filter(args, are_pages):
        options["filters"] = [*options.get("filters", ()), image_filter]
    return options | {"sanitize": _policy(args)}


def _policy(args: Namespace) -> Policy | bool | None:
    if args.policy is None and args.allow_tags is None:
        return False if args.unsafe else None
    if args.unsafe:
        raise UsageError("--unsafe turns the sanitizer off, so it cannot go with a policy")
    policy = filters.Policy.from_toml(args.policy) if args.policy else filters.Policy.default()
    return policy if args.allow_tags is None else policy.replace(tags=args.allow_tags)


def files_read(args: Namespace, pipeline: Pipeline) -> list[str]:
    modules = (getattr(each, "files", ()) for each in pipeline.options.get("filters", ()))
    schema = args.schema if (args.schema or "").endswith(".tssl") else None
    return [*filter(None, [args.policy, schema]), *(file for files in modules for file in files)]
