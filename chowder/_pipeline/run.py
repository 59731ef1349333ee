"""One document's way through a pipeline's stages. This is the one place that orders them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder import filters as stock
from chowder._core.stage import BATCH, Checked, Stage, read_whole, stage_of
from chowder._events import Event
from chowder._parser.parser import Parser, Stream, is_xml
from chowder._pipeline.options import PARSER_OPTIONS, check_names, is_stored, opened, warn_of_a_name
from chowder._pipeline.settings import Filter, Settings
from chowder._rewriter.rewriter import Rewriter
from chowder.limits import LimitReporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from chowder._metadata import Metadata
    from chowder._parser.sources import Source

_PER_DOCUMENT = ("base_url", "encoding", "metadata", "on_warning", "schema", "_ends")


class Run:
    def __init__(self, settings: Settings, source: Source, document: dict[str, Any]) -> None:
        given, parser_options = settings.given, settings.parser_options
        if document or is_stored(source):
            check_names(document, _PER_DOCUMENT)
            given = given | {name: value for name, value in document.items() if value is not None}
            source, given = opened(source, given)
            parser_options = {name: given[name] for name in given if name in PARSER_OPTIONS}
        self.settings = settings
        self.filters = settings.filters
        self.first, self.last = given.get("_ends", (iter, iter))  # Stages that a folder adds.
        self.base_url: str | None = given.get("base_url")
        self.metadata: Metadata | None = given.get("metadata")
        self.schema = given.get("schema")
        self.is_xml = self.schema is not None and is_xml(self.schema)
        self.node = source if hasattr(source, "events") else None
        parser = Parser(**parser_options)
        if self.schema is None and not settings.is_lossless:
            parser._read_xml_syntax()
        self.stream = Stream(source, parser)
        self.bundle: Any = source if hasattr(source, "with_sheets") else None
        self.on_warning = given.get("on_warning")
        warn_of_a_name(source, self.on_warning)
        if given.get("strict"):
            self.on_warning = LimitReporter(settings.limits, self.on_warning, strict=True).warn
        self.writer_options = dict(settings.writer_options)
        if self.on_warning is not None and "on_warning" in settings.writer_takes:
            self.writer_options["on_warning"] = self.on_warning
        self.sanitize = settings.sanitize
        if self.sanitize is None:
            # An allow-list for HTML would empty a feed.
            self.sanitize = not (settings.to in ("xml", "pyx") and _is_for_any_xml(self.schema))
        self.collector: Stage | None = None

    def pieces(self) -> Iterator[str]:
        events = self.last(self.events(is_written=True))
        pieces = self.completed(self.settings.writer(events, **self.writer_options))
        if self.settings.front_matter and self.metadata is not None:
            from chowder._metadata.front_matter import with_front_matter

            return with_front_matter(pieces, self.metadata, self.settings.limits)
        return pieces

    def completed(self, results: Iterator[Any]) -> Iterator[Any]:
        """A stage may stop early, but metadata is of the whole page."""
        return results if self.collector is None else _then_drain(results, self.collector)

    def events(self, is_written: bool) -> Iterator[Event]:
        """Unless `is_written`, they go to the caller, and so must be safe by themselves."""
        settings, limits, warn = self.settings, self.settings.limits, self.on_warning
        writer_is_enough = is_written and settings.writer_is_enough
        events: Iterator[Event] = self.first(self.stream)
        if self.is_xml and (self.sanitize or settings.is_for_reading):
            from chowder.filters._from_xml import with_html_names

            events = with_html_names(events)
        if self.metadata is not None or settings.front_matter:
            events = self.collected(events)
        if self.bundle is not None and settings.is_for_reading:
            events = self.bundle.with_sheets(events, limits)
        if settings.drops_noscript:
            events = stock.drop(events, "noscript")
        if self.base_url is not None or settings.has_selectors or not settings.is_lossless:
            events = stock.absolute_urls(events, self.base_url)
        first, second, third = settings.for_writer if is_written else settings.rule_tables(False)
        if first is not None:
            events = Rewriter(events, first, limits, warn, settings.spared)
        events = self.selected(events)
        if second is not None:
            events = Rewriter(events, second, limits, warn, settings.spared)
        if settings.main_content:
            events = stock.main_content(events, limits=limits)
        if third is not None:
            events = Rewriter(events, third, limits, warn, settings.spared)
        checked = None
        for function in self.filters:
            events = checked = self.filtered(events, function, checked)
        # The caller's policy decides what is safe, not the writer.
        has_own_policy = self.sanitize is not True or settings.kept or settings.links_to_files
        if has_own_policy and "unsafe" in settings.writer_takes:
            self.writer_options["unsafe"] = True
        return events if writer_is_enough else self.guarded(events)

    def collected(self, events: Iterator[Event]) -> Stage:
        from chowder._metadata import Metadata, collect_metadata, collect_summary

        collect = collect_summary if self.metadata is None else collect_metadata
        self.metadata = Metadata() if self.metadata is None else self.metadata
        limits, warn = self.settings.limits, self.on_warning
        self.collector = stage_of(
            collect(events, self.metadata, base_url=self.base_url, limits=limits, on_warning=warn)
        )
        return self.collector

    def selected(self, events: Iterator[Event]) -> Iterator[Event]:
        """The stages that see the page's own markup."""
        settings, limits = self.settings, self.settings.limits
        if settings.drop is not None:
            events = stock.drop(events, settings.drop, limits=limits)
        if settings.select is not None:
            events = stock.select(events, settings.select, first=settings.first, limits=limits)
        if settings.is_for_reading and (settings.select is not None or self.node is not None):
            from chowder.filters._set_apart import needs_setting_apart, set_apart

            if settings.select is not None or needs_setting_apart(self.node):
                events = set_apart(events)
        if settings.unwrap is not None:
            events = stock.unwrap(events, settings.unwrap, limits=limits)
        if settings.is_for_reading and self.is_xml:
            from chowder.filters._from_xml import with_fields_apart

            events = with_fields_apart(events)
        return events

    def filtered(
        self, events: Iterator[Event], function: Filter, earlier: Checked | None
    ) -> Checked:
        warns = {"on_warning": self.on_warning} if getattr(function, "warns", False) else {}
        given = self.bundle.offered(events, self.base_url) if self.bundle else read_whole(events)
        result = function(given, **warns)
        name = getattr(function, "__name__", None) or getattr(result, "__name__", repr(function))
        if not isinstance(result, Iterable):
            raise TypeError(f"filter {name} must yield events, but returned {result!r}")
        return Checked(
            read_whole(result) if isinstance(result, Stage) else result, name, True, earlier
        )

    def guarded(self, events: Iterator[Event]) -> Iterator[Event]:
        """The visitor, and then the sanitizer."""
        settings, limits, warn = self.settings, self.settings.limits, self.on_warning
        policy = settings.default_policy() if self.sanitize is True else self.sanitize or None
        if settings.visitor is not None:
            events = stock.visit(
                events,
                settings.visitor,
                to=settings.to,
                writer_options={**self.writer_options, "on_warning": warn},
                policy=policy,
                limits=limits,
            )
        if policy is None:
            return events
        from chowder.filters._sanitize.elements import sanitize_last

        trusts_marks = self.sanitize is True and bool(self.filters)
        return sanitize_last(stage_of(events), policy, limits, warn, trusts_marks)


def _is_for_any_xml(schema: Any) -> bool:
    return schema == "xml" or (getattr(schema, "xml", False) and not schema.namespace)


def _then_drain(results: Iterator[Any], events: Stage) -> Iterator[Any]:
    yield from results
    while events.take(BATCH):
        pass
