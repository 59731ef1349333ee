"""No run changes a file that it reads, or any but its own outputs. This is checked first."""

from __future__ import annotations

import os
from collections.abc import Iterable

from chowder._core.files import Identity, identity_of
from chowder._inputs.finding import local_file
from chowder._inputs.pages import START, Page, ReadOptions
from chowder._inputs.reading import entries, format_of
from chowder._inputs.sources import Source
from chowder.crawl._outcomes import CrawlError
from chowder.crawl._sinks.base import PARTIAL, Sink


def also_an_input(name: str) -> CrawlError:
    label = "standard input" if name == "-" else name
    return CrawlError(f"{label} is also an input and would be overwritten; write somewhere else")


def identities(sources: Iterable[Source], paths: Iterable[str] = ()) -> dict[Identity, str]:
    found = {source.identity: source.name for source in sources}
    found |= {identity_of(path): path for path in paths}
    return {identity: name for identity, name in found.items() if identity}


def refuse_overwriting(outputs: Iterable[object], inputs: dict[Identity, str]) -> None:
    """`outputs` are paths or open files."""
    for identity in map(identity_of, outputs):
        if identity in inputs:
            raise also_an_input(inputs[identity])


def safe_inputs(
    sources: list[Source],
    sink: Sink,
    options: ReadOptions,
    reads: Iterable[str],
    writes: Iterable[str],
    *,
    resume: bool,
) -> list[Source]:
    """`sources`, less what a search found of this output from an earlier run."""
    writes = list(writes)
    has_state = os.path.exists(sink.state_path or "")
    finals, drafts = sink.files()
    outputs = [*finals, *drafts, *writes]
    written, unfinished, stats = (
        set(map(identity_of, each)) - {None} for each in (outputs, drafts, writes)
    )

    def is_earlier_output(source: Source) -> bool:
        if source.identity not in written and not sink.may_have_written(source):
            return False
        if not source.size or (has_state and source.identity in unfinished):
            return True
        if holds_records(source, options.html_field or "html") or _holds_stats(source):
            return True
        # Nothing marks a document as ours. But this one would not be read, or this run began it.
        is_document = sink.encode is None and source.identity not in stats
        if is_document and ((resume and has_state) or format_of(source, options) is None):
            return True
        raise also_an_input(source.name)

    sources = [each for each in sources if not (each.root and is_earlier_output(each))]
    inputs = identities(sources, reads)
    refuse_overwriting(outputs, inputs)
    if stats & set(map(identity_of, finals)) or any(sink.owns(os.path.realpath(p)) for p in writes):
        raise CrawlError("--stats and the output need a file each")
    # Nobody has named these for replacing: they only have the names that the output needs.
    shards = [] if resume and has_state else finals * bool(sink.shard_size)
    for path in [*shards, *(each for each in drafts if each.endswith(PARTIAL) and not has_state)]:
        if os.path.isfile(path) and (file := local_file(path)).size and not holds_records(file):
            raise CrawlError(f"{path} is in the way of the output; remove it, or write elsewhere")
    sink.expect(sources, inputs)
    return sources


def holds_records(source: Source, html_field: str | None = None) -> bool:
    """Whether chowder wrote this file, and it has no pages in `html_field` to convert."""
    options = ReadOptions(html_field="text")
    page = next(entries(source, START, options)).load(options)
    if not isinstance(page, Page):
        return page is None and format_of(source, options) is not None  # It has no rows.
    return {"source", "offset"} <= page.fields.keys() and html_field not in (*page.fields, "text")


def _holds_stats(source: Source) -> bool:
    with source.open() as stored:
        return stored.read_at(0, 64).startswith(b'{\n  "version": 1,\n  "read": ')
