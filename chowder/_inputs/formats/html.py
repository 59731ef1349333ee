"""A file that is one page."""

from __future__ import annotations

import os
from collections.abc import Iterator

from chowder._inputs.formats import suffix_of
from chowder._inputs.pages import Entry, Page, Position, ReadOptions, describe_reading
from chowder._inputs.reading import InputFile
from chowder._inputs.sources import is_url
from chowder._inputs.stored import Stored
from chowder._parser.encoding.signatures import refuse_binary


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    name, source, options = file.name, file.source, file.options
    refuse_binary(file.head, is_sample=True)
    page = Page._of_file(name, source.url or (name if is_url(name) else None))
    if source.root and name.startswith(source.root):
        page._path = name.removeprefix(source.root).replace(os.sep, "/").lstrip("/")
    is_xhtml = suffix_of(name) in (".xhtml", ".xht") and source.media_type != "text/html"
    page.schema = "xhtml" if is_xhtml or source.media_type == "application/xhtml+xml" else None
    page.encoding, page._limits, page._unread = source.encoding, options.limits, source
    most = options.streams_above
    if source.is_bounded and most != 0:
        page.html, page._unread = file.read(), None
        yield Entry(page)
    elif most is not None and (source.size is None or source.size >= most):
        source.keep(file.stored)
        yield Entry(page)
    elif source.path is None:
        yield Entry(_load(page, options, file.stored))  # A worker could not open it.
    else:
        yield Entry(page, finish=_load)


def _load(page: Page, options: ReadOptions, opened: Stored | None = None) -> Page:
    """Read it whole. If that fails and it may be streamed, then streaming decides its fate."""
    if page._unread is not None:
        try:
            page.html = page._unread.read(options.limits, options.streams_above, opened)
            page._unread = None
        except Exception as error:
            if options.streams_above is None:
                page._failed(describe_reading(error))
    return page
