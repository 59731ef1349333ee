"""One document's way through a pipeline's stages. This is the one place that orders them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chowder import filters as stock
from chowder._core.stage import BATCH, Checked, Stage, read_whole, stage_of
from chowder._events import Event
from chowder._parser.parser import Stream
from chowder._pipeline.options import is_stored, warn_of_a_name
from chowder._pipeline.settings import Filter, Settings
from chowder._rewriter.rewriter import Rewriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from chowder._parser.sources import Source


class Run:
    def __init__(self, settings: Settings, source: Source, document: dict[str, Any]) -> None:
        is_markup = type(source) is bytes or type(source) is str
        own = settings.for_any_document
        if document or (not is_markup and is_stored(source)):
            source, own = settings.for_document(source, document)
        self.settings = settings
        self.own = own
        self.filters = settings.filters
        self.base_url = own.base_url
        self.metadata = own.metadata
        self.is_xml = own.is_xml
        self.on_warning = own.on_warning
        self.sanitize = own.sanitize
        self.writer_options = own.writer_options
        self.stream = Stream(source, own.new_engine())
        self.node = source if not is_markup and hasattr(source, "events") else None
        self.bundle: Any = source if not is_markup and hasattr(source, "with_sheets") else None
        self.collector: Stage | None = None
        if type(source) is str:
            warn_of_a_name(source, own.on_warning)

    def pieces(self) -> Iterator[str]:
        pieces = self.completed(self.own.write(self.own.last(self.events(True))))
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
        events: Iterator[Event] = self.own.first(self.stream)
        if self.is_xml and (self.sanitize or settings.is_for_reading):
            from chowder.filters._from_xml import with_html_names

            events = with_html_names(events)
        if self.metadata is not None or settings.front_matter:
            events = self.collected(events)
        elif settings.main_content:
            from chowder._metadata.collect import collect_declarations

            events = collect_declarations(events, limits)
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
            events = stock.main_content(events, explain=settings.explain, limits=limits)
        if third is not None:
            events = Rewriter(events, third, limits, warn, settings.spared)
        checked = None
        for function in self.filters:
            events = checked = self.filtered(events, function, checked)
            if hasattr(function, "blamed"):  # The command says which filter raised an error.
                events = function.blamed(checked)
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
        if settings.keep is not None:
            from chowder.filters._keep import protect

            events = protect(events, settings.keep, limits)
        if settings.drop is not None:
            events = stock.drop(events, settings.drop, limits=limits)
        if settings.select is not None:
            events = stock.select(events, settings.select, first=settings.first, limits=limits)
        if settings.is_for_reading and (settings.select is not None or self.node is not None):
            from chowder.filters._set_apart import needs_setting_apart, set_apart

            if settings.select is not None or needs_setting_apart(self.node):
                events = set_apart(events, self.on_warning)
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


def _then_drain(results: Iterator[Any], events: Stage) -> Iterator[Any]:
    yield from results
    while events.take(BATCH):
        pass
