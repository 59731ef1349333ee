"""`Pipeline`: the default chain of stages, with its options checked once."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import IO, TYPE_CHECKING, Any

from chowder import filters as stock
from chowder._events import Event
from chowder.limits import DEFAULT_LIMITS, LimitReporter, Limits
from chowder.parser import Parser, Stream
from chowder.pipeline.options import (
    PARSER_OPTIONS,
    READING_FORMATS,
    check_names,
    options_of,
    writer_for,
)
from chowder.pipeline.output import write_pieces

if TYPE_CHECKING:
    from chowder.chunking import Chunk
    from chowder.filters._metadata import Metadata
    from chowder.filters._sanitize import Policy
    from chowder.selectors import Selector
    from chowder.sources import Source

Filter = Callable[[Iterator[Event]], Iterable[Event]]

_PER_DOCUMENT = ("base_url", "encoding", "metadata", "on_warning", "schema")


class Pipeline:
    """Filters and options declared once, for any number of documents, threads and processes.

    The stages run in the order of these options:

    base_url: resolve links and images against it. A page's `<base>` counts in any case.
    drop, unwrap, select: CSS selectors, which see the page's own markup.
    first: stop reading after the first match of `select`.
    normalize: turn sites' idioms into plain HTML. By default, for Markdown, Djot and text.
    main_content: keep the article, and drop what surrounds it.
    preset: "lenient", "standard", "strict" or None. By default "standard" for those three formats.
    filters: your own, each a function from events to events.
    visitor: an object with `visit_*` callbacks.
    sanitize: a `Policy`, True for the default one, or False. By default output is safe.
    front_matter: put the page's metadata on top of Markdown, as YAML.

    Other options are those of `stream` and of the writer. Each method also takes `base_url`,
    `encoding`, `schema` and `on_warning` for one document, and `metadata`, a `Metadata` to fill.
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
        preset: str | None = "auto",
        filters: Iterable[Filter] = (),
        visitor: object = None,
        sanitize: bool | Policy | None = None,
        front_matter: bool = False,
        **options: Any,
    ) -> None:
        filters = (filters,) if callable(filters) else tuple(filters)
        own, defaults = locals(), options_of(Pipeline.__init__)
        self.to = to
        self.options = {name: own[name] for name in defaults if own[name] != defaults[name]}
        self.options.update(options)
        self.limits: Limits = options.get("limits") or DEFAULT_LIMITS

        self._writer = writer_for(to)
        writer_options = options_of(self._writer)
        check_names(options, {*defaults, *PARSER_OPTIONS, *writer_options}, to)
        self._parser_options = {k: v for k, v in options.items() if k in PARSER_OPTIONS}
        self._writer_options = {
            k: v for k, v in {**options, "limits": self.limits}.items() if k in writer_options
        }
        if to == "xml" and (select is not None or options.get("fragment") is not None):
            # So that the shape does not depend on the number of matches.
            self._writer_options["root"] = options.get("root") or "fragment"

        is_for_reading = to in READING_FORMATS
        self._drop, self._unwrap, self._select = map(_compiled, (drop, unwrap, select))
        self._first = first
        self._normalize = is_for_reading if normalize is None else normalize
        self._main_content = main_content
        self._preset = preset if preset != "auto" else "standard" if is_for_reading else None
        self._filters = filters
        self._visitor = visitor
        self._sanitize = sanitize
        self._front_matter = front_matter
        self._spared = self._spared_tags()
        self._check()

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Pipeline, self.to, **self.options), ()

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"Pipeline({self.to!r}{options})"

    def convert(self, source: Source, **document: Any) -> str:
        """The output, whole."""
        return "".join(_Run(self, source, document).pieces())

    __call__ = convert

    def write(self, source: Source, fp: IO[Any], **document: Any) -> None:
        """Write the output as it comes, to a text file or, as UTF-8, to a binary one."""
        write_pieces(_Run(self, source, document).pieces(), fp)

    def events(self, source: Source, **document: Any) -> Iterator[Event]:
        """The events that the writer would get."""
        run = _Run(self, source, document)
        return run.completed(run.events(may_fuse=False))

    def chunks(
        self, source: Source, *, length: Callable[[str], int] = len, **options: Any
    ) -> Iterator[Chunk]:
        """The Markdown in pieces for retrieval. It takes `max_chars`, as `chowder.chunks` does."""
        from chowder.chunking import chunks

        if self.to != "markdown":
            raise ValueError(f"chunks are Markdown, so they cannot be written as {self.to}")
        size = {"max_chars": options.pop("max_chars")} if "max_chars" in options else {}
        run = _Run(self, source, options)
        events = run.events(may_fuse=True)
        return run.completed(chunks(events, length=length, **size, **run.writer_options))

    def _spared_tags(self) -> frozenset[str]:
        kept = self._writer_options.get("keep_tags") or ()
        spared = frozenset(kept.replace(",", " ").split() if isinstance(kept, str) else kept)
        if self._visitor is None:
            return spared
        from chowder.filters._visit import visited_tags

        return spared | frozenset(visited_tags(self._visitor))

    def _check(self) -> None:
        """Each stage checks its arguments when it is called, so call them, on no events."""
        if self._first and self._select is None:
            raise ValueError("first needs select")
        if self._front_matter and self.to != "markdown":
            raise ValueError(f"front matter is for Markdown, not {self.to}")
        for function in self._filters:
            if not callable(function):
                raise TypeError(f"a filter must be a function of events, not {function!r}")
        _Run(self, b"", {}, skips_user_filters=True).pieces()


def _compiled(selector: str | Selector | None) -> Selector | None:
    if selector is None:
        return None
    from chowder import selectors

    return selectors.compile(selector)


class _Run:
    """One document's way through a pipeline."""

    def __init__(
        self,
        pipeline: Pipeline,
        source: Source,
        document: dict[str, Any],
        *,
        skips_user_filters: bool = False,
    ) -> None:
        check_names(document, _PER_DOCUMENT)
        given = {**pipeline.options, **{k: v for k, v in document.items() if v is not None}}
        self.pipeline = pipeline
        self.filters = () if skips_user_filters else pipeline._filters
        self.base_url: str | None = given.get("base_url")
        self.metadata: Metadata | None = given.get("metadata")
        self.schema = given.get("schema")
        self.stream = Stream(source, Parser(**{k: given[k] for k in PARSER_OPTIONS & given.keys()}))
        self.on_warning = given.get("on_warning")
        if given.get("strict"):
            self.on_warning = LimitReporter(pipeline.limits, self.on_warning, strict=True).warn
        self.bounds: dict[str, Any] = {"limits": pipeline.limits, "on_warning": self.on_warning}
        self.writer_options = dict(pipeline._writer_options)
        if "on_warning" in options_of(pipeline._writer):
            self.writer_options["on_warning"] = self.on_warning
        self.collector: Iterator[Event] | None = None

    def pieces(self) -> Iterator[str]:
        events = self.events(may_fuse=True)
        pieces = self.completed(self.pipeline._writer(events, **self.writer_options))
        if self.pipeline._front_matter and self.metadata is not None:
            from chowder.front_matter import with_front_matter

            return with_front_matter(pieces, self.metadata, self.pipeline.limits)
        return pieces

    def completed(self, results: Iterator[Any]) -> Iterator[Any]:
        """A stage may stop early, but metadata is of the whole page."""
        return results if self.collector is None else _then_drain(results, self.collector)

    def events(self, *, may_fuse: bool) -> Iterator[Event]:
        pipeline = self.pipeline
        # The writers for reading are safe alone, and never show what the default policy drops.
        is_plain = (
            may_fuse
            and pipeline.to in READING_FORMATS
            and pipeline._normalize
            and not (self.filters or pipeline._visitor is not None or pipeline._spared)
            and isinstance(pipeline._sanitize, bool | None)
        )
        events = self.cleaned(self.collected(self.stream), is_plain)
        policy_wanted = pipeline._sanitize
        if policy_wanted is None:
            # An allow-list for HTML would empty a feed.
            policy_wanted = not (self.schema == "xml" and pipeline.to in ("xml", "pyx"))
        for function in self.filters:
            events = self.filtered(events, function)
            if pipeline._sanitize in (None, True) and _is_sanitizer(events):
                policy_wanted = False
        if policy_wanted is not True and "unsafe" in options_of(pipeline._writer):
            self.writer_options["unsafe"] = True  # The caller's policy decides, not the writer.
        if is_plain:
            return events
        policy = stock.Policy.default() if policy_wanted is True else policy_wanted or None
        if pipeline._visitor is not None:
            events = stock.visit(
                events,
                pipeline._visitor,
                to=pipeline.to,
                writer_options=self.writer_options,
                policy=policy,
                limits=pipeline.limits,
            )
        return events if policy is None else stock.sanitize(events, policy, **self.bounds)

    def collected(self, events: Iterator[Event]) -> Iterator[Event]:
        if self.metadata is None and not self.pipeline._front_matter:
            return events
        from chowder.filters._metadata import Metadata, collect_metadata, collect_summary

        collect = collect_summary if self.metadata is None else collect_metadata
        self.metadata = Metadata() if self.metadata is None else self.metadata
        self.collector = collect(events, self.metadata, base_url=self.base_url, **self.bounds)
        return self.collector

    def cleaned(self, events: Iterator[Event], is_plain: bool) -> Iterator[Event]:
        pipeline, limits = self.pipeline, self.pipeline.limits
        preset, spare = pipeline._preset, pipeline._spared
        is_fused = pipeline._normalize and preset is not None and not pipeline._main_content
        selects = not (pipeline._drop is pipeline._unwrap is pipeline._select is None)
        fuses_base = is_fused and self.base_url is None and not selects
        # Unsanitized markup is lossless, and keeps its `<base>`.
        is_lossless = pipeline.to not in READING_FORMATS and pipeline._sanitize is False
        if not fuses_base and not (is_lossless and self.base_url is None and not selects):
            events = stock.absolute_urls(events, self.base_url)
        if pipeline._drop is not None:
            events = stock.drop(events, pipeline._drop, limits=limits)
        if pipeline._select is not None:
            events = stock.select(events, pipeline._select, first=pipeline._first, limits=limits)
        if pipeline._unwrap is not None:
            events = stock.unwrap(events, pipeline._unwrap, limits=limits)
        if is_fused and preset is not None:
            from chowder.filters._normalize import normalize_and_preset

            return normalize_and_preset(
                events,
                preset,
                spare=spare,
                for_reading=is_plain,
                honor_base=fuses_base,
                **self.bounds,
            )
        if pipeline._normalize:
            events = stock.normalize(events, spare=spare, **self.bounds)
        if pipeline._main_content:
            events = stock.main_content(events, limits=limits)
        if preset is not None:
            events = stock.preset(events, preset, spare=spare, on_warning=self.on_warning)
        return events

    def filtered(self, events: Iterator[Event], function: Filter) -> Iterator[Event]:
        warns = {"on_warning": self.on_warning} if getattr(function, "warns", False) else {}
        result = function(events, **warns)
        if not isinstance(result, Iterable):
            name = getattr(function, "__name__", repr(function))
            raise TypeError(f"filter {name} must yield events, but returned {result!r}")
        return iter(result)


def _is_sanitizer(events: Iterator[Event]) -> bool:
    return False


def _then_drain(results: Iterator[Any], events: Iterator[Event]) -> Iterator[Any]:
    yield from results
    deque(events, maxlen=0)
