"""PYX, the line-oriented notation for XML, as a source of tokens."""

import re
from collections import deque

from chowder._events import End, Event, Instruction, Start, Text
from chowder.limits import DEFAULT_LIMITS, LimitReporter, Limits, limit_error

_ESCAPE = re.compile(r"\\([nrt\\])")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}


class PyxScanner:
    """A schema's `scanner` for PYX: lines of `(name`, `Aname value`, `-text`, `)name`, `?pi data`.

    Other lines are ignored.
    """

    def __init__(self) -> None:
        self._limits = DEFAULT_LIMITS
        self._on_limit = LimitReporter(DEFAULT_LIMITS, None)
        self._unfinished = bytearray()
        self._lines: deque[bytes] = deque()
        self._tokens: deque[Event] = deque()
        self._name: str | None = None  # Of the start tag whose attributes may still come.
        self._attrs: dict[str, str] = {}
        self._tag_size = 0
        self._is_closed = False

    def _limit(self, limits: Limits, on_limit: LimitReporter) -> None:
        self._limits, self._on_limit = limits, on_limit

    @property
    def finished(self) -> bool:
        return self._is_closed and not (self._lines or self._tokens) and self._name is None

    def feed(self, utf8: bytes) -> None:
        first, *rest = utf8.replace(b"\r", b"\n").split(b"\n")
        self._unfinished += first
        self._check(len(self._unfinished), "a line of PYX")
        if rest:
            self._lines += [bytes(self._unfinished), *rest[:-1]]
            self._unfinished = bytearray(rest[-1])

    def close(self) -> None:
        self.feed(b"\n")
        self._is_closed = True

    def next_token(self) -> Event | None:
        while self._lines and not self._tokens:
            self._read(self._lines.popleft())
        if self._is_closed and not self._tokens:
            self._finish_start()
        return self._tokens.popleft() if self._tokens else None

    def _read(self, line: bytes) -> None:
        self._check(len(line), "a line of PYX")
        kind, rest = line[:1], line[1:].decode("utf-8", "replace")
        if kind == b"A":
            self._add_attribute(rest)
        elif kind in (b"(", b")", b"-", b"?"):
            self._finish_start()
        if kind == b"(":
            self._name = rest.strip() or None
        elif kind == b")":
            self._tokens.append(End(rest.strip()))
        elif kind == b"-" and rest:
            self._tokens.append(Text(_unescaped(rest)))
        elif kind == b"?":
            target, _, text = rest.partition(" ")
            if target.lower() not in ("", "xml"):
                self._tokens.append(Instruction(target, _unescaped(text)))

    def _add_attribute(self, line: str) -> None:
        name, _, value = line.partition(" ")
        if self._name is None or not name:
            return
        self._tag_size += len(line)
        self._check(self._tag_size, "a tag")
        if len(self._attrs) < self._limits.attributes or name in self._attrs:
            self._attrs[name] = _unescaped(value)
        else:
            self._on_limit("attributes")

    def _finish_start(self) -> None:
        if self._name is not None:
            self._tokens.append(Start(self._name, self._attrs))
            self._name, self._attrs, self._tag_size = None, {}, 0

    def _check(self, size: int, what: str) -> None:
        if size > self._limits.size:
            raise limit_error(what, "size", self._limits)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPED[match[1]], text) if "\\" in text else text
