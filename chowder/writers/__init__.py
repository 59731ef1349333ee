"""Writers: each is `(events, **options) -> Iterator[str]`."""

from chowder._lazy import export_lazily

export_lazily(
    __name__,
    {
        "_markdown": "markdown djot",
        "_plain": "text",
        "_html": "html",
        "_xml": "xml",
        "_pyx": "pyx",
    },
)
