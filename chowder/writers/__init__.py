"""Writers: each is `(events, **options) -> Iterator[str]`."""

from chowder._lazy import lazy_exports

__getattr__ = lazy_exports(
    __name__,
    {
        "_markdown": "markdown djot",
        "_plain": "text",
        "_html": "html",
        "_xml": "xml",
        "_pyx": "pyx",
    },
)
