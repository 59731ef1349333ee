"""The options that save images."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import partial

from chowder._pipeline.options import READING_FORMATS
from chowder.cli.common import UsageError, standard_input
from chowder.cli.inputs import only_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

    from chowder._events import Event

# Each flag that tunes fetching, and the argument of `save_images` that it sets.
_FETCH_FLAGS = {
    "--allow-private-addresses": "allow_private",
    "--image-timeout": "timeout",
    "--max-image-bytes": "max_bytes",
    "--max-images": "max_images",
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("images").add_argument
    add("--save-images", metavar="DIR", help="write data URIs to files in DIR, and link to those")
    add("--fetch-images", action="store_true", help="download remote images to DIR too")
    add(
        "--allow-private-addresses",
        action="store_const",
        const=True,
        help="let a page's images come from this machine or its local network",
    )
    add("--image-timeout", type=float, metavar="SECONDS", help="for one download (default: 10)")
    add("--max-image-bytes", type=int, metavar="N", help="in one download (default: 20 MiB)")
    add("--max-images", type=int, metavar="N", help="downloads for one page (default: 200)")


def make_filter(args: Namespace) -> Callable[..., Iterator[Event]] | None:
    """The filter that the options ask for. Its links lead from where the output lies."""
    options = {}
    for flag, name in _FETCH_FLAGS.items():
        value = getattr(args, flag[2:].replace("-", "_"))
        if value is not None:
            if not args.fetch_images:
                raise UsageError(f"{flag} applies only with --fetch-images")
            options[name] = value
    if args.save_images is None:
        if args.fetch_images:
            raise UsageError("--fetch-images needs --save-images DIR, to say where they go")
        return None
    if not args.save_images:
        raise UsageError("--save-images needs the name of a folder; . is the current one")

    from chowder.filters._images import save_images

    save = partial(
        save_images,
        directory=args.save_images,
        relative_to=_output_folder(args),
        variants=args.to not in READING_FORMATS or "keep_tags" in args,
        fetch=args.fetch_images,
        **options,
    )
    try:
        save(events=())  # It checks its arguments, before any page is read.
    except ValueError as error:
        flag = next(flag for flag, name in _FETCH_FLAGS.items() if str(error).startswith(name))
        raise UsageError(str(error).replace(_FETCH_FLAGS[flag], flag, 1)) from error
    return save


def _output_folder(args: Namespace) -> str | None:
    """None for standard output and other streams."""
    output: str | None = args.output
    if output is None or output == "-":
        return None

    from chowder.crawl._sinks import kind_of

    kind = kind_of(
        output,
        records=bool(args.jsonl or args.metadata or args.chunk),
        documents=only_pages(args, args.files, standard_input()),
    )
    if kind == "device":
        return None
    return output if kind == "folder" else os.path.dirname(output) or os.curdir
