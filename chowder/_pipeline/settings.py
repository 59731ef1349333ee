"""A pipeline's options, sorted by stage, with the defaults that depend on the format."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from chowder._events import Event
from chowder._parser.parser import Engine, is_xml
from chowder._pipeline.options import (
    PARSER_OPTIONS,
    READING_FORMATS,
    check_names,
    is_file_url,
    opened,
    options_of,
    prepared_writer,
    writer_for,
)
from chowder.limits import DEFAULT_LIMITS, LimitReporter, Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from chowder._metadata import Metadata
    from chowder._rewriter.rewriter import RuleTable
    from chowder.filters._sanitize import Policy
    from chowder.selectors import Selector

Filter = Callable[[Iterator[Event]], Iterable[Event]]

_PER_DOCUMENT = ("base_url", "encoding", "metadata", "on_warning", "schema", "_ends")


class Settings:
    def __init__(self, to: str, given: dict[str, Any], defaults: dict[str, Any]) -> None:
        self.to = to
        self.given = given
        self.writer_takes = options_of(writer_for(to))
        check_names(given, {*defaults, *PARSER_OPTIONS, *self.writer_takes}, to)
        options = defaults | given
        _refuse_conflicts(to, options)
        self.limits: Limits = options.get("limits") or DEFAULT_LIMITS
        self.is_for_reading = to in READING_FORMATS
        self.drop = _compiled(options["drop"])
        self.unwrap = _compiled(options["unwrap"])
        self.select = _compiled(options["select"])
        self.keep = _compiled(options["keep"])
        self.has_selectors = not (self.drop is self.unwrap is self.select is self.keep is None)
        self.first: bool = options["first"]
        self.normalize: bool = given.get("normalize", self.is_for_reading)
        self.main_content: bool = options["main_content"]
        self.explain: bool = options["explain"]
        self.preset: str | None = given.get("preset", "standard" if self.is_for_reading else None)
        self.filters: tuple[Filter, ...] = options["filters"]
        self.visitor: object = options["visitor"]
        self.sanitize: bool | Policy | None = options["sanitize"]
        self.front_matter: bool = options["front_matter"]
        self.kept = _kept_tags(given.get("keep_tags"))
        # Unsanitized markup loses nothing, not even its `<base>`.
        self.is_lossless = not self.is_for_reading and self.sanitize is False
        # With scripting on, the content of `noscript` is unparsed markup.
        self.drops_noscript = bool(given.get("scripting")) and not self.is_lossless
        # Or the caller's own base would make every relative link one that the sanitizer removes.
        self.links_to_files = is_file_url(options["base_url"])
        self.spared = self._spared_tags()
        # The writers for reading are safe alone, and never show what the default policy drops.
        self.writer_is_enough = (
            self.is_for_reading
            and self.normalize
            and not (self.visitor is not None or self.kept or self.links_to_files)
            and isinstance(self.sanitize, bool | None)
        )
        self.for_writer = self.rule_tables(self.writer_is_enough and not self.filters)
        self.writer_options = self._writer_options()
        self.write = prepared_writer(to, self.writer_options)
        self.for_any_document = DocumentSettings(self, given)

    def for_document(self, source: Any, document: dict[str, Any]) -> tuple[Any, DocumentSettings]:
        """For one that has options of its own, or is stored and so may say more about itself."""
        check_names(document, _PER_DOCUMENT)
        given = self.given | {name: value for name, value in document.items() if value is not None}
        source, given = opened(source, given)
        return source, DocumentSettings(self, given)

    def rule_tables(self, drops_unread: bool) -> list[RuleTable | None]:
        """The rules before the selectors, before main content and after it, joined if they meet."""
        if not (self.normalize or self.main_content or self.preset is not None):
            return [None, None, None]
        from chowder._rewriter.rules import table_of
        from chowder.filters._page import PAGE
        from chowder.filters._preset import preset_rules

        groups = [[PAGE], [], []]
        if self.normalize:
            from chowder.filters._idioms.table import IDIOMS

            groups[1].append(IDIOMS)
        if self.preset is not None:
            groups[1 + self.main_content].append(preset_rules(self.preset, drops_unread))
        if not self.has_selectors:
            groups[:2] = [], groups[0] + groups[1]
        return [table_of(*group) if group else None for group in groups]

    def _writer_options(self) -> dict[str, Any]:
        given = {**self.given, "limits": self.limits}
        options = {name: value for name, value in given.items() if name in self.writer_takes}
        if self.kept:
            options["keep_tags"] = self.kept
        # The caller's policy decides what is safe, not the writer.
        has_own_policy = self.sanitize not in (None, True) or self.kept or self.links_to_files
        if has_own_policy and "unsafe" in self.writer_takes:
            options["unsafe"] = True
        if self.to == "xml" and (self.select is not None or given.get("fragment") is not None):
            # So that the shape does not depend on the number of matches.
            options["root"] = options.get("root") or "fragment"
        return options

    def default_policy(self) -> Policy:
        from chowder.filters._sanitize.keeping import default_keeping

        return default_keeping(self.kept, self.links_to_files)

    def _spared_tags(self) -> frozenset[str]:
        spared = self.kept
        if spared and self.sanitize is not False:
            # A frame that the sanitizer would drop is better made a link.
            policy = self.sanitize
            spared &= (self.default_policy() if isinstance(policy, bool | None) else policy).tags
        if self.visitor is None:
            return spared
        from chowder._visitor import spared_tags

        return spared | spared_tags(self.visitor)


class DocumentSettings:
    """What a document's own options can change. Those that have none share one of these."""

    def __init__(self, settings: Settings, given: dict[str, Any]) -> None:
        schema = given.get("schema")
        self.is_xml = schema is not None and is_xml(schema)
        self.base_url: str | None = given.get("base_url")
        self.metadata: Metadata | None = given.get("metadata")
        self.first, self.last = given.get("_ends", (iter, iter))  # Stages that a folder adds.
        parser_options = {name: given[name] for name in given if name in PARSER_OPTIONS}
        self.new_engine = partial(Engine, not settings.is_lossless, **parser_options)
        self.on_warning = given.get("on_warning")
        if given.get("strict"):
            self.on_warning = LimitReporter(settings.limits, self.on_warning, strict=True).warn
        self.sanitize = settings.sanitize
        if self.sanitize is None:
            # An allow-list for HTML would empty a feed.
            self.sanitize = not (settings.to in ("xml", "pyx") and _is_for_any_xml(schema))
        self.writer_options = settings.writer_options
        self.write = settings.write
        if self.on_warning is not None and "on_warning" in settings.writer_takes:
            self.writer_options = {**self.writer_options, "on_warning": self.on_warning}
            self.write = prepared_writer(settings.to, self.writer_options)


def _is_for_any_xml(schema: Any) -> bool:
    return schema == "xml" or (getattr(schema, "xml", False) and not schema.namespace)


def _kept_tags(given: object) -> frozenset[str]:
    if not given:
        return frozenset()
    from chowder._core.name_lists import names

    return names("keep_tags", given)


def _refuse_conflicts(to: str, options: dict[str, Any]) -> None:
    if not isinstance(options["sanitize"], bool | None):
        from chowder.filters._sanitize import Policy

        if not isinstance(options["sanitize"], Policy):
            raise TypeError(
                "sanitize must be True, False or a Policy, such as Policy.default(), "
                f"not {type(options['sanitize']).__name__}"
            )
    if options["first"] and options["select"] is None:
        raise ValueError("first needs select")
    if options["explain"] and not options["main_content"]:
        raise ValueError("explain needs main_content")
    if (
        options["keep"] is not None
        and not options["main_content"]
        and options["preset"] != "strict"
    ):
        raise ValueError(
            "keep needs main_content or the strict preset; select keeps only its matches"
        )
    if options["front_matter"] and to != "markdown":
        raise ValueError(f"front matter is for Markdown, not {to}")
    for function in options["filters"]:
        if not callable(function):
            raise TypeError(f"a filter must be a function of events, not {function!r}")


def _compiled(selector: str | Selector | None) -> Selector | None:
    if selector is None:
        return None
    from chowder import selectors

    return selectors.compile(selector)
