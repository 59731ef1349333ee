"""Steps for datatrove, whose executors spread a crawl over machines. It needs that extra.

Skips and failures are counted in the task's statistics, and a chunk's id ends in `#N`.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import Any

from chowder._core.extras import require
from chowder._inputs.finding import is_passed_over
from chowder._inputs.pages import Entry, Page, describe
from chowder._inputs.sources import Source
from chowder._parser.encoding.decoder import Decoder
from chowder._pipeline import Pipeline
from chowder.crawl._api import Status, read_sources
from chowder.crawl._job import read_options
from chowder.crawl._outcomes import kind_of, where
from chowder.crawl._records import CHUNK_FIELDS, OWN_FIELDS, Converter, record_of
from chowder.errors import ChowderError
from chowder.limits import DEFAULT_LIMITS, Limits

require("datatrove")

from datatrove.data import Document  # noqa: E402
from datatrove.pipeline.base import PipelineStep  # noqa: E402
from datatrove.pipeline.readers.base import BaseDiskReader  # noqa: E402
from datatrove.utils.logging import logger  # noqa: E402

__all__ = ["ChowderConverter", "ChowderReader"]

# datatrove takes a field called `media` for its own kind of attachment.
_RESERVED = OWN_FIELDS | {"media", "schema"}


class ChowderReader(BaseDiskReader):  # type: ignore[misc]
    """Reads what `chowder.crawl.read` does. Each document's text is a page's HTML, decoded.

    Other keywords are those of datatrove's readers, such as `glob_pattern` and `limit`.
    """

    name = "chowder"

    def __init__(
        self,
        data_folder: Any,
        *,
        format: str | None = None,
        html_field: str | None = None,
        status: Status = "2xx",
        limits: Limits = DEFAULT_LIMITS,
        **reader_options: Any,
    ) -> None:
        super().__init__(data_folder, **reader_options)
        self._options = read_options(format, html_field, status, limits)

    def read_file(self, filepath: str) -> Iterator[Any]:
        if any(map(is_passed_over, filepath.split("/"))):
            return
        name = self.data_folder.resolve_paths(filepath)
        opener = partial(self.data_folder.open, filepath, "rb")
        source = Source(name, self.data_folder.size(filepath), opener=opener)
        source.root, source.in_folder = self.data_folder.path, True
        for page in read_sources([source], self._options):
            if isinstance(page, str):
                self.stat_update("skipped", f"skipped: {page}")
            elif page.error:
                _count_failure(self, record_of(page))
            elif document := self._document(page, filepath):
                yield document

    def _document(self, page: Page, filepath: str) -> Any:
        with self.track_time():
            try:
                record = record_of(page, self._decoded(page), _RESERVED)
            except ChowderError as error:
                _count_failure(self, record_of(page._failed(describe(error))))
                return None
            if page.schema:
                record["schema"] = page.schema
            record["id"] = str(record["id"])
            return self.get_document_from_dict(record, filepath, page.offset)

    def _decoded(self, page: Page) -> str:
        decoder = Decoder(page.encoding, self._options.limits, is_xml=page.schema is not None)
        return decoder.decode(page.html, True).decode()


class ChowderConverter(PipelineStep):  # type: ignore[misc]
    """Converts each document's text from HTML, with `pipeline`. It follows any reader.

    A document that fails is counted, logged and dropped; `exclusion_writer`, a datatrove writer,
    is given it with its HTML and an `error`.
    """

    type = "CONVERTER"
    name = "chowder"

    def __init__(
        self,
        pipeline: Pipeline | None = None,
        *,
        metadata: bool = False,
        chunk: int | None = None,
        chunk_overlap: int = 0,
        tokenizer: str | os.PathLike[str] | None = None,
        exclusion_writer: Any = None,
    ) -> None:
        super().__init__()
        pipeline = Pipeline() if pipeline is None else pipeline
        options = read_options(None, None, "all", pipeline.limits)
        self._converter = Converter(
            pipeline,
            options,
            metadata=metadata,
            chunk=chunk,
            chunk_overlap=chunk_overlap,
            tokenizer=tokenizer,
        )
        self.exclusion_writer = exclusion_writer

    def run(self, data: Iterable[Any], rank: int = 0, world_size: int = 1) -> Iterator[Any]:
        with self.exclusion_writer or nullcontext() as excluded:
            for document in data:
                self.stat_update("total")
                with self.track_time():
                    page = _page(document)
                    outcome = self._converter.outcome(Entry(page), page)
                if outcome.status == "failed":
                    _count_failure(self, outcome.record)
                    if excluded is not None:
                        document.metadata["error"] = outcome.record["error"]
                        excluded.write(document, rank)
                    continue
                self.stat_update(outcome.status)
                for record in outcome.output or ():
                    converted = _converted(document, record)
                    self.update_doc_stats(converted)
                    yield converted


def _page(document: Any) -> Page:
    known = document.metadata
    url, source = known.get("url"), known.get("source") or known.get("file_path")
    return Page(
        document.id,
        url if isinstance(url, str) else None,
        str(source or document.id),
        known.get("offset", 0),
        document.text,
        schema="xhtml" if known.get("schema") == "xhtml" else None,
        warnings=list(known.get("warnings") or ()),
    )


def _converted(document: Any, record: dict[str, Any]) -> Any:
    added = (*CHUNK_FIELDS, "metadata", "warnings")
    metadata = document.metadata | {name: record[name] for name in added if name in record}
    suffix = f"#{record['chunk']}" if "chunk" in record else ""
    return Document(record["text"], f"{document.id}{suffix}", document.media, metadata)


def _count_failure(step: Any, record: dict[str, Any]) -> None:
    step.stat_update("failed", f"failed: {kind_of(record['error'])}")
    logger.warning("{!r}", f"{where(record)}: {record['error']}")
