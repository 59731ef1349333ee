"""One document's way through a pipeline's stages, some of them fused for speed."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator

from chowder import filters as stock
from chowder._events import Event
from chowder._parser.parser import Parser, Stream, is_xml
from chowder._pipeline.batching import Batched
from chowder._pipeline.options import PARSER_OPTIONS, check_names, opened
from chowder._pipeline.plan import Plan
from chowder.limits import LimitReporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from chowder._metadata import Metadata
    from chowder._parser.sources import Source

_PER_DOCUMENT = ("base_url", "encoding", "metadata", "on_warning", "schema")


class Run:
    def __init__(
        self,
        plan: Plan,
        source: Source,
        document: dict[str, Any],
        *,
        skips_user_filters: bool = False,
    ) -> None:
        given, parser_options = plan.given, plan.parser_options
        if document or hasattr(source, "__fspath__"):
            check_names(document, _PER_DOCUMENT)
            given = given | {name: value for name, value in document.items() if value is not None}
            source, given = opened(source, given)
            parser_options = {name: given[name] for name in given if name in PARSER_OPTIONS}
        self.plan = plan
        self.filters = () if skips_user_filters else plan.filters
        self.base_url: str | None = given.get("base_url")
        self.metadata: Metadata | None = given.get("metadata")
        self.schema = given.get("schema")
        self.is_xml = self.schema is not None and is_xml(self.schema)
        self.node = source if hasattr(source, "events") else None
        self.stream = Stream(source, Parser(**parser_options))
        self.on_warning = given.get("on_warning")
        if given.get("strict"):
            self.on_warning = LimitReporter(plan.limits, self.on_warning, strict=True).warn
        self.bounds: dict[str, Any] = {"limits": plan.limits, "on_warning": self.on_warning}
        self.writer_options = dict(plan.writer_options)
        if self.on_warning is not None and "on_warning" in plan.writer_takes:
            self.writer_options["on_warning"] = self.on_warning
        self.sanitize = plan.sanitize
        if self.sanitize is None:
            # An allow-list for HTML would empty a feed.
            self.sanitize = not (plan.to in ("xml", "pyx") and _is_for_any_xml(self.schema))
        self.collector: Iterator[Event] | None = None

    def pieces(self) -> Iterator[str]:
        events = self.events(self.plan.is_plain)
        pieces = self.completed(self.plan.writer(events, **self.writer_options))
        if self.plan.front_matter and self.metadata is not None:
            from chowder._metadata.front_matter import with_front_matter

            return with_front_matter(pieces, self.metadata, self.plan.limits)
        return pieces

    def completed(self, results: Iterator[Any]) -> Iterator[Any]:
        """A stage may stop early, but metadata is of the whole page."""
        return results if self.collector is None else _then_drain(results, self.collector)

    def events(self, is_plain: bool) -> Iterator[Event]:
        """With `is_plain`, they are fit only for a writer of Markdown, Djot or text."""
        events = self.narrowed(self.collected(self.parsed()))
        events = self.fused(events, is_plain) if self.plan.is_fused else self.cleaned(events)
        if not is_plain:
            return self.guarded(self.filtered(events))
        if not self.sanitize:
            self.trust_events()
        return events if self.plan.is_fused else Batched(events, self.stream)

    def parsed(self) -> Iterator[Event]:
        if self.is_xml and (self.sanitize or self.plan.is_for_reading):
            from chowder.filters._from_xml import with_html_names

            return with_html_names(self.stream)
        return self.stream

    def collected(self, events: Iterator[Event]) -> Iterator[Event]:
        if self.metadata is None and not self.plan.front_matter:
            return events
        from chowder._metadata import Metadata, collect_metadata, collect_summary

        collect = collect_summary if self.metadata is None else collect_metadata
        self.metadata = Metadata() if self.metadata is None else self.metadata
        if self.plan.is_fused and not self.plan.has_selectors:
            events = Batched(events, self.stream)  # The collector hands whole batches on.
        self.collector = collect(events, self.metadata, base_url=self.base_url, **self.bounds)
        return self.collector

    def narrowed(self, events: Iterator[Event]) -> Iterator[Event]:
        """The stages that see the page's own markup."""
        plan = self.plan
        if plan.drops_noscript:
            events = stock.drop(events, "noscript")
        keeps_urls = plan.is_lossless and self.base_url is None
        if plan.has_selectors or not (plan.is_fused or keeps_urls):
            events = self.selected(stock.absolute_urls(events, self.base_url))
        if plan.is_for_reading and (self.is_xml or self.node is not None):
            events = self.laid_out(events)
        return events

    def selected(self, events: Iterator[Event]) -> Iterator[Event]:
        plan = self.plan
        if plan.drop is not None:
            events = stock.drop(events, plan.drop, limits=plan.limits)
        if plan.select is not None:
            events = stock.select(events, plan.select, first=plan.first, limits=plan.limits)
            if plan.is_for_reading:
                from chowder.filters._set_apart import set_apart

                events = set_apart(events)
        if plan.unwrap is not None:
            events = stock.unwrap(events, plan.unwrap, limits=plan.limits)
        return events

    def laid_out(self, events: Iterator[Event]) -> Iterator[Event]:
        """Give a reader the structure that a lone row, or a feed, only implies."""
        from chowder.filters._from_xml import with_fields_apart
        from chowder.filters._set_apart import needs_setting_apart, set_apart

        if self.plan.select is None and needs_setting_apart(self.node):
            events = set_apart(events)
        return with_fields_apart(events) if self.is_xml else events

    def cleaned(self, events: Iterator[Event]) -> Iterator[Event]:
        plan = self.plan
        if plan.normalize:
            events = stock.normalize(events, spare=plan.spared, **self.bounds)
        if plan.main_content:
            events = stock.main_content(events, limits=plan.limits)
        if plan.preset is None:
            return events
        return stock.preset(events, plan.preset, spare=plan.spared, on_warning=self.on_warning)

    def fused(self, events: Iterator[Event], is_plain: bool) -> Iterator[Event]:
        """`cleaned` in one loop, which also resolves URLs unless selectors needed that earlier."""
        plan = self.plan
        assert plan.preset is not None
        if events is self.stream or (is_plain and events is not self.collector):
            events = Batched(events, self.stream)
        return plan.normalize_and_preset(
            events,
            plan.preset,
            spare=plan.spared,
            for_reading=is_plain,
            honor_base=not plan.has_selectors,
            base_url=self.base_url,
            **self.bounds,
        )

    def filtered(self, events: Iterator[Event]) -> Iterator[Event]:
        """The user's filters. A sanitizer among them takes the place of the default one."""
        for function in self.filters:
            warns = {"on_warning": self.on_warning} if getattr(function, "warns", False) else {}
            result = function(events, **warns)
            if not isinstance(result, Iterable):
                name = getattr(function, "__name__", repr(function))
                raise TypeError(f"filter {name} must yield events, but returned {result!r}")
            events = iter(result)
            if self.sanitize is True and _is_sanitizer(events):
                self.sanitize = False
        return events

    def guarded(self, events: Iterator[Event]) -> Iterator[Event]:
        """The visitor, and then the sanitizer."""
        plan = self.plan
        policy = plan.default_policy() if self.sanitize is True else self.sanitize or None
        if self.sanitize is not True or policy is not stock.Policy.default():
            self.trust_events()
        if plan.visitor is not None:
            events = stock.visit(
                events,
                plan.visitor,
                to=plan.to,
                writer_options=self.writer_options,
                policy=policy,
                limits=plan.limits,
            )
        return events if policy is None else stock.sanitize(events, policy, **self.bounds)

    def trust_events(self) -> None:
        """The caller's policy decides what is safe, not the writer."""
        if "unsafe" in self.plan.writer_takes:
            self.writer_options["unsafe"] = True


def _is_for_any_xml(schema: Any) -> bool:
    return schema == "xml" or (getattr(schema, "xml", False) and not schema.namespace)


def _is_sanitizer(events: Iterator[Event]) -> bool:
    from chowder.filters._sanitize import is_sanitizing

    return is_sanitizing(events)


def _then_drain(results: Iterator[Any], events: Iterator[Event]) -> Iterator[Any]:
    yield from results
    deque(events, maxlen=0)
