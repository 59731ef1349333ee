"""The reader: input, and the life of a document."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname
from xml.sax import SAXNotSupportedException, SAXParseException, saxutils
from xml.sax.handler import ContentHandler, ErrorHandler
from xml.sax.xmlreader import IncrementalParser, InputSource, Locator

from chowder._events import Event
from chowder._parser.encoding.decoder import SAMPLE
from chowder._parser.parser import Parser
from chowder._parser.sources import read_chunks
from chowder.errors import ChowderError
from chowder.limits import Limits
from chowder.sax._document import Document
from chowder.sax._pulldom import END, mark_end_for_pulldom
from chowder.sax._settings import Settings, feature_name, property_name


class Reader(IncrementalParser, Locator):
    """An incremental `xml.sax` reader, which follows TagSoup's rules by default.

    It works with `minidom`, `pulldom`, `XMLGenerator`, `XMLFilterBase` and `lxml.sax`, and can be
    used again after an exception. `parse` takes a path, a `file:` URL, an open file or an
    `InputSource`, and `feed` takes chunks. A document has one root, and later content goes inside
    it. A limit that costs structure goes to the error handler's `warning`. Binary input and the
    size limit go to `fatalError`.

    Features and properties are known by their bare names and by their URIs. These are SAX's own:

    namespaces: on, except for a handler that defines only `startElement` and `endElement`.
    namespace-prefixes: off. Turn it on to get `xmlns` declarations among the attributes.
    string-interning: always on.
    validation, external-general-entities, external-parameter-entities: always off. Java's other
        features are accepted and ignored.
    lexical-handler: a property, which gets comments and the doctype. CDATA is not marked.

    These are TagSoup's, under `http://www.ccil.org/~cowan/tagsoup/`:

    root-bogons, default-attributes, restart-elements, cdata-elements: features that are on.
    ignore-bogons, bogons-empty, translate-colons, ignorable-whitespace: features that are off. The
        last passes white space in elements that hold no text to `ignorableWhitespace`.
    schema: a property, which is a `Schema` or a name. "html" gives the browser's tree.
    scanner: a property, which makes a token source such as `PyxScanner`.
    auto-detector: a property, which is a function from the first 16 KiB to an encoding or None.

    Unlike TagSoup's reader, it calls `setDocumentLocator` before `startDocument`, maps the default
    namespace too, and maps a prefix only where it is not in scope already.
    """

    def __init__(self, *, limits: Limits | None = None) -> None:
        IncrementalParser.__init__(self)
        self._limits = limits
        self._settings = Settings()
        self.reset()

    def reset(self) -> None:
        self._source = InputSource()
        self._document: Document | None = None
        self._parser: Parser | None = None
        self._sample = b""  # For the auto-detector.

    def getFeature(self, name: str) -> bool:
        name = feature_name(name)
        if name == "namespaces" and name not in self._settings.features:
            return _takes_namespaces(self.getContentHandler())
        return self._settings.feature(name)

    def setFeature(self, name: str, state: object) -> None:
        self._require_idle(feature_name(name))
        self._settings.set_feature(feature_name(name), bool(state))

    def getProperty(self, name: str) -> Any:
        return self._settings.properties[property_name(name)]

    def setProperty(self, name: str, value: Any) -> None:
        name = property_name(name)
        if name != "lexical-handler":
            self._require_idle(name)
        self._settings.set_property(name, value)

    def setContentHandler(self, handler: Any) -> None:
        IncrementalParser.setContentHandler(self, handler)
        mark_end_for_pulldom(sys._getframe(1).f_locals.get("self"), self)

    def getLineNumber(self) -> int:
        return (self._document and self._document.event and self._document.event.line) or 1

    def getColumnNumber(self) -> int:
        return (self._document and self._document.event and self._document.event.column) or 1

    def getPublicId(self) -> str | None:
        return self._source.getPublicId()

    def getSystemId(self) -> str | None:
        return self._source.getSystemId()

    def prepareParser(self, source: InputSource) -> None:
        self._source = source

    def parse(self, source: Any) -> None:
        """Read a file, by name or open, or an `InputSource`. Only `file:` URLs are read."""
        self.reset()
        with ExitStack() as opened:
            if isinstance(source, str | os.PathLike):
                source = InputSource(os.fspath(source))
            elif not isinstance(source, InputSource):
                source = saxutils.prepare_input_source(source)
            file = source.getCharacterStream() or source.getByteStream()
            if file is None:
                file = opened.enter_context(open(_local_path(source.getSystemId()), "rb"))
            opened.callback(self.reset)
            self.prepareParser(source)
            self.feed(b"")
            for chunk in read_chunks(file):
                self.feed(chunk)
                if self._document is None:  # The error handler let a fatal error pass.
                    return
            self.close()

    def feed(self, data: Any) -> None:
        if data is END:
            self.feed(b"")
            self.close()
        else:
            self._run(lambda: self._parse(data, False))

    def close(self) -> None:
        if self._document is not None:
            self._run(lambda: self._parse(b"", True))
        if self._document is not None:
            try:
                self._document.finish()
            finally:
                self.reset()

    def _run(self, parse: Callable[[], list[Event]]) -> None:
        """Whatever goes wrong, the reader is then ready for another document."""
        try:
            if self._document is None:
                self._document = Document(self, self._settings.schema())
                self.getContentHandler().setDocumentLocator(self)
                self._document.begin()
            try:
                events = parse()
            except ChowderError as error:
                self.getErrorHandler().fatalError(SAXParseException(str(error), error, self))
                return self.reset()
            take = self._document.take
            for event in events:
                take(event)
        except BaseException:
            self.reset()
            raise

    def _parse(self, data: Any, is_last: bool) -> list[Event]:
        if self._parser is None:
            encoding = self._source.getEncoding()
            detect = self._settings.properties["auto-detector"]
            if detect is not None and encoding is None and not isinstance(data, str):
                data = self._sample = self._sample + data
                if len(data) < SAMPLE and not is_last:
                    return []
                encoding = detect(data[:SAMPLE])
            self._parser = Parser(
                encoding=encoding,
                schema=self._settings.schema(),
                positions=True,
                limits=self._limits,
                on_warning=self._warn,
            )
        events = self._parser.feed(data)
        return events + self._parser.close() if is_last else events

    def _warn(self, message: str) -> None:
        handler = self.getErrorHandler()
        if type(handler) is not ErrorHandler:  # That one would print into the program's output.
            handler.warning(SAXParseException(message, None, self))

    def _require_idle(self, name: str) -> None:
        if self._document is not None:
            raise SAXNotSupportedException(f"{name} cannot be set in the middle of a document")


def _local_path(system_id: str | None) -> str:
    if system_id is None:
        raise ValueError("the InputSource has no stream and no system identifier")
    url = urlsplit(system_id)
    if url.scheme == "file":
        return url2pathname(url.path)
    if url.scheme and url.netloc:
        raise SAXNotSupportedException(f"chowder does not fetch {system_id}: pass the response")
    return system_id


def _takes_namespaces(handler: object) -> bool:
    """Namespaces are on by default in TagSoup and off in Python, so the handler decides."""
    for owner in type(handler).__mro__:
        if "startElementNS" in vars(owner) or owner is ContentHandler:
            return True
        if "startElement" in vars(owner):
            return False
    return True
