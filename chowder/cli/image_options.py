"""The options that save images."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from functools import partial

from chowder._core.files import identity_of
from chowder._inputs.sources import Source
from chowder._pipeline.options import READING_FORMATS
from chowder.cli.common import UsageError
from chowder.crawl._sinks import kind_of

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
    add("--save-images", metavar="DIR", help="write embedded images to DIR, and link to those")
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


def make_filter(
    args: Namespace, are_pages: Callable[[], bool] = bool
) -> Callable[..., Iterator[Event]] | None:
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
        relative_to=_output_folder(args, are_pages),
        variants=args.to not in READING_FORMATS or "keep_tags" in args,
        fetch=args.fetch_images,
        **options,
    )
    vars(save).update(warns=True, derived=("relative_to", "variants"))
    try:
        save(events=())  # It checks its arguments, before any page is read.
    except ValueError as error:
        flag = next(flag for flag, name in _FETCH_FLAGS.items() if str(error).startswith(name))
        raise UsageError(str(error).replace(_FETCH_FLAGS[flag], flag, 1)) from error
    return save


def _output_folder(args: Namespace, are_pages: Callable[[], bool]) -> str | None:
    """None for standard output and other streams."""
    output: str | None = args.output
    if output is None:
        return None
    kind = kind_of(
        output, records=bool(args.jsonl or args.metadata or args.chunk), pages=are_pages()
    )
    if kind == "device":
        return None
    return output if kind == "folder" else os.path.dirname(output) or os.curdir


def without_saved_images(args: Namespace, sources: list[Source]) -> list[Source]:
    """What an earlier run saved among the inputs is no input."""
    folder = identity_of(args.save_images)

    def is_saved(source: Source) -> bool:
        place, name = os.path.split(source.path or "")
        is_image = source.root is not None and re.fullmatch(r"[0-9a-f]{32}\.(?!x?htm)\w+", name)
        return bool(is_image) and identity_of(place or os.curdir) == folder

    return [source for source in sources if not is_saved(source)] if folder else sources
