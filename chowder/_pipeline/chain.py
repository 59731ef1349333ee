"""`Pipeline`: the default chain of stages, with its options checked once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from chowder._core.stage import read_whole
from chowder._events import Event
from chowder._pipeline.options import options_of
from chowder._pipeline.output import write_pieces
from chowder._pipeline.run import Run
from chowder._pipeline.settings import Filter, Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from chowder._chunks import Chunk
    from chowder._parser.sources import Source
    from chowder.filters._sanitize import Policy
    from chowder.selectors import Selector


class Pipeline:
    """Filters and options declared once, for any number of documents, threads and processes.

    The stages run in the order of these options:

    base_url: resolve links and images against it. A page's `<base>` counts in any case.
    drop, select, unwrap: CSS selectors, which see the page's own markup.
    first: stop reading after the first match of `select`.
    normalize: turn sites' idioms into plain HTML. By default, for Markdown, Djot and text.
    main_content: keep the article, and drop what surrounds it.
    keep: a CSS selector for what neither `main_content` nor the strict preset may drop.
    explain: put a note in the place of each part that `main_content` drops.
    preset: "lenient", "standard", "strict" or None. By default "standard" for those three formats.
    filters: your own, each a function from events to events.
    visitor: an object with `visit_*` callbacks.
    sanitize: a `Policy`, True for the default one, or False. By default output is safe.
    front_matter: put the page's metadata on top of Markdown, as YAML.

    Other options are those of `stream` and of the writer. Each method also takes `base_url`,
    `encoding`, `schema` and `on_warning` for one document, and `metadata`, a `Metadata` to fill.

    `to` names one of `chowder.writers`. In Markdown, Djot and text, each match of `select` stands
    apart: rows make a table, a `title` is shown, and `code` of several lines is a block.

    Safe output has no `file:` URL, unless the pipeline's own `base_url` is one.

    Front matter holds the page's title, description, author, date, language, canonical URL and
    site name. A page may declare them anywhere, so the Markdown waits until the page ends or
    `limits.window_bytes` of it is ready. A longer page gets what was known by then.

    A pipeline can be pickled for worker processes if its filters can be, so use module-level
    functions and `functools.partial`. One visitor serves all of its documents and threads.
    """

    def __init__(
        self,
        to: str = "markdown",
        *,
        base_url: str | None = None,
        drop: str | Selector | None = None,
        unwrap: str | Selector | None = None,
        select: str | Selector | None = None,
        first: bool = False,
        normalize: bool | None = None,
        main_content: bool = False,
        keep: str | Selector | None = None,
        explain: bool = False,
        preset: str | None = "auto",
        filters: Iterable[Filter] | None = (),
        visitor: object = None,
        sanitize: bool | Policy | None = None,
        front_matter: bool = False,
        **options: Any,
    ) -> None:
        filters = (filters,) if callable(filters) else tuple(filters or ())
        # The command's spellings.
        preset = None if preset == "none" else preset
        if options.pop("unsafe", False):
            if sanitize:
                raise ValueError("unsafe turns the sanitizer off, so it cannot go with sanitize")
            sanitize = False
        own, defaults = locals(), options_of(Pipeline.__init__)
        self.to = to
        self.options = {name: own[name] for name in defaults if own[name] != defaults[name]}
        self.options.update(options)
        for name, value in self.options.items():
            if isinstance(value, str):  # Compiled stages refuse a subclass, such as a `StrEnum`.
                self.options[name] = str.__str__(value)
        self._settings = Settings(to, self.options, defaults)
        self.limits = self._settings.limits
        # Each stage checks its arguments when it is called, so call them, on no events.
        trial = Run(self._settings, b"", {})
        trial.filters = ()
        trial.pieces()

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Pipeline, self.to, **self.options), ()

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"Pipeline({self.to!r}{options})"

    def convert(self, source: Source, **document: Any) -> str:
        """The whole output, as a `str`. Calling the pipeline does the same."""
        return "".join(Run(self._settings, source, document).pieces())

    __call__ = convert

    def write(self, source: Source, fp: IO[Any], **document: Any) -> None:
        """Write the output as it comes, to a text file or, as UTF-8, to a binary one."""
        write_pieces(Run(self._settings, source, document).pieces(), fp)

    def events(self, source: Source, **document: Any) -> Iterator[Event]:
        """The events that the writer would get."""
        run = Run(self._settings, source, document)
        return run.completed(read_whole(run.events(is_written=False)))

    def chunks(
        self,
        source: Source,
        *,
        length: Callable[[str], int] = len,
        overlap: int = 0,
        **options: Any,
    ) -> Iterator[Chunk]:
        """The Markdown in pieces for retrieval. It takes `max_chars`, as `chowder.chunks` does."""
        from chowder._chunks import chunks

        if self.to != "markdown":
            raise ValueError(f"chunks are Markdown, so they cannot be written as {self.to}")
        size = {"max_chars": options.pop("max_chars")} if "max_chars" in options else {}
        run = Run(self._settings, source, options)
        events = run.events(is_written=True)
        options = {"base_url": run.base_url, **size, **run.writer_options}
        return run.completed(chunks(events, length=length, overlap=overlap, **options))
