"""Writers: each takes events and yields strings. `to=` names one, and its options pass through."""

from chowder._core.lazy import export_lazily

# The formats for people to read, which get `normalize` and a preset by default.
_READING_FORMATS = ("markdown", "djot", "text")
_FORMATS = (*_READING_FORMATS, "html", "xml", "pyx")

export_lazily(
    __name__,
    {
        "_markdown": "markdown djot",
        "_text.writer": "text",
        "_markup.html": "html",
        "_markup.xml": "xml",
        "_markup.pyx": "pyx",
    },
)
