# cython: annotation_typing=False
"""Choose the input's encoding, and turn its chunks into valid UTF-8.

The order: a byte order mark, the caller's label, a meta element, the XML declaration, UTF-8 if it
is valid, and last a guess (`guess.py`). An ASCII prefix reads the same whatever the choice, so it
streams; the choice is made on the `SAMPLE` bytes from the first other byte. If those are not UTF-8
and say little else, as when the byte is a stray, the sample is doubled.
"""

from __future__ import annotations

import codecs
from collections.abc import Callable

from chowder._core.aliases import Index
from chowder._events import Start, tag_named, tag_table
from chowder._parser.encoding import signatures
from chowder._parser.encoding.labels import lookup, resolve
from chowder._scan import (
    DATA,
    RAWTEXT,
    SCRIPT,
    Scanner,
    ascii_prefix,
    mentions_meta,
    to_utf8,
    utf8_prefix,
)
from chowder.limits import DEFAULT_LIMITS, Limits

SAMPLE = 16 * 1024
LONGEST_SAMPLE = 32 * SAMPLE
_PRESCAN_SIZE = 1024

BODY, META = map(tag_named, ("body", "meta"))
TEXT_KINDS = bytes(tag_table({"script": SCRIPT, "style": RAWTEXT}, DATA))
_SPACE = "\t\n\f\r "
# A page that can say so in ASCII is not in these.
_OVERRIDES = {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "windows-1252"}


class Decoder:
    def __init__(self, label: str | None, limits: Limits, is_xml: bool) -> None:
        self.encoding: str | None = None
        self._label = None if label is None else resolve(label)
        self._limits = limits
        self._is_xml = is_xml
        self._has_begun = False
        self._to_text: Callable[[bytes, bool], str] | None = None  # For all but UTF-8.
        self._is_chosen = False
        self._held = b""  # Bytes that wait for more: a signature, or a cut character.
        self._sample = bytearray()
        self._sample_size = SAMPLE
        self._head = b""
        self._passed = 0  # The size of the ASCII prefix so far.
        self._declared: str | None = None

    def decode(self, chunk: bytes | str, final: bool = False) -> bytes:
        if isinstance(chunk, str):
            if not self._is_chosen and chunk:
                chunk = chunk.removeprefix("\ufeff")
                self._choose("utf-8")
            return to_utf8(chunk)
        return self._step(chunk, final)

    def _step(self, data: bytes, final: bool) -> bytes:
        if self._to_text is not None:
            return to_utf8(self._to_text(data, final))
        if self._is_chosen:
            return self._validate(data, final)
        return self._undecided(data, final) if self._has_begun else self._begin(data, final)

    def _begin(self, data: bytes, final: bool) -> bytes:
        data, self._held = self._held + data, b""
        name = self._label
        # No signature starts as most pages do.
        if len(data) < 2 or data[0] != ord("<") or data[1] == 0:
            if not final and signatures.is_inconclusive(data):
                self._held = data
                return b""
            signatures.refuse_binary(data)
            marked, data = signatures.split_mark(data)
            name = marked or name or signatures.unmarked_utf16(data)
        self._has_begun = True
        if name:
            self._choose(name)
        elif final and _is_plain_utf8(data):
            self._choose("utf-8")
            return data
        else:
            self._meta_finder = MetaFinder(self._limits, True)
        return self._step(data, final)

    def _undecided(self, data: bytes, final: bool) -> bytes:
        size = 0 if self._sample else ascii_prefix(data)
        if self._sample_size == SAMPLE and self.encoding is None:
            self._look_for_declaration(data, size)
        is_short = len(self._sample) + len(data) - size < self._sample_size
        # "replacement" garbles ASCII too, so it must not start earlier in a larger chunk.
        if is_short and not final and self._declared in (None, "replacement"):
            self._sample += data[size:]
            return data[:size]
        if self._sample:
            data, self._sample = bytes(self._sample) + data, bytearray()
        name = self._declared or from_prescan(self._head) or from_xml_declaration(self._head)
        sample = b"" if name else data[size : size + self._sample_size]
        if name is None and self.encoding is not None and not sample:
            return data
        name = name or _from_valid_sample(sample)
        if name is None:
            return data[:size] + self._by_guess(data[size:], sample, final)
        self._choose(name)
        if name == "utf-8":
            return self._step(data, final)
        return data[:size] + self._step(data[size:], final)

    def _look_for_declaration(self, data: bytes, ascii_size: Index) -> None:
        self._head += data[: _PRESCAN_SIZE - len(self._head)]
        self._passed += ascii_size
        if self._declared is None and self._is_xml:
            self._declared = from_xml_declaration(self._head)
        if self._declared is None:
            self._declared = self._meta_finder.feed(data, self._passed + SAMPLE)

    def _by_guess(self, data: bytes, sample: bytes, final: bool) -> bytes:
        from chowder._parser.encoding.guess import WESTERN, guess, says_little
        from chowder._parser.encoding.legacy import make_decoder

        if len(data) > 2 * LONGEST_SAMPLE:  # What follows may copy it many times.
            parts = [data[at : at + LONGEST_SAMPLE] for at in range(0, len(data), LONGEST_SAMPLE)]
            return b"".join([self._step(part, False) for part in parts]) + self._step(b"", final)
        is_open = says_little(sample) and not (final and len(sample) == len(data))
        if is_open and self._sample_size < LONGEST_SAMPLE:
            self._sample_size *= 2
            return self._undecided(data, final)
        name = guess(sample, sample[:SAMPLE])
        if not is_open or name != WESTERN:
            self._choose(name)
            return self._step(data, final)
        # No more can wait, but a few strays must not decide what comes after them.
        self.encoding = name
        self._sample_size = SAMPLE
        sample = sample.rstrip(bytes(range(0x80, 0x100)))
        return to_utf8(make_decoder(name)(sample, True)) + self._undecided(
            data[len(sample) :], final
        )

    def _choose(self, name: str) -> None:
        self.encoding = name
        self._is_chosen = True
        if name != "utf-8":
            from chowder._parser.encoding.legacy import make_decoder

            self._to_text = make_decoder(name)

    def _validate(self, data: bytes, final: bool) -> bytes:
        data, self._held = self._held + data, b""
        size = utf8_prefix(data)
        if size == len(data):
            return data
        text, used = codecs.utf_8_decode(data[size:], "replace", final)
        self._held = data[size + used :]
        return data[:size] + text.encode()


def _is_plain_utf8(whole: bytes) -> bool:
    """Whether it is valid and cannot declare otherwise, as with most parts of pages."""
    if whole.startswith(b"<?xml") or mentions_meta(whole, 0, len(whole)):
        return False
    return whole.find(b"\x1b") < 0 and utf8_prefix(whole) == len(whole)


def _from_valid_sample(sample: bytes) -> str | None:
    if sample.isascii() and (b"\x1b$B" in sample or b"\x1b$@" in sample):
        return "iso-2022-jp"
    rest = sample[utf8_prefix(sample) :]
    # A cut last character does not count against UTF-8.
    if len(rest) < 4 and not codecs.utf_8_decode(rest, "replace", False)[0]:
        return "utf-8"
    return None


class MetaFinder:
    """Finds a meta element with a scanner of its own, which runs ahead of the parser's."""

    def __init__(self, limits: Limits, skips_scripts: bool) -> None:
        self.scanner = Scanner(limits)
        self.skips_scripts = skips_scripts
        self.fed = 0

    def feed(self, data: bytes, stop: Index) -> str | None:
        """The first encoding declared by a tag that ends within `stop` bytes of the input."""
        scanner = self.scanner
        scanner.feed(data)
        before, self.fed = self.fed, self.fed + len(data)
        may_end_early = stop <= self.fed  # No more will be fed.
        while True:
            token = scanner.next_token()
            if token is None or scanner.offset > stop:
                return None
            if type(token) is Start:
                start: Start = token
                if start._tag is META and (name := _from_meta(start)):
                    return name
                if start._tag is BODY and may_end_early and scanner.offset >= before:
                    may_end_early = False
                    if not mentions_meta(data, scanner.offset - before, stop - before):
                        return None
                kind = TEXT_KINDS[start._tag.id]
                if kind != DATA and self.skips_scripts:
                    scanner.read_text(kind, start._tag)


def _from_meta(meta: Start) -> str | None:
    if meta._has("charset"):
        return _as_declared(meta.get("charset"))
    if meta._has("http-equiv") and meta.get("http-equiv", "").lower() == "content-type":
        return _as_declared(_value_of("charset", meta.get("content", "").lower()))
    return None


def from_prescan(head: bytes) -> str | None:
    """The standard's prescan also sees a meta tag in a script, which a real one overrides."""
    if not mentions_meta(head, 0, len(head)):
        return None
    return MetaFinder(DEFAULT_LIMITS, False).feed(head, len(head))


def from_xml_declaration(head: bytes) -> str | None:
    if not head.startswith(b"<?xml") or b">" not in head:
        return None
    return _as_declared(_value_of("encoding", head.partition(b">")[0].decode("latin-1")))


def _value_of(key: str, text: str) -> str | None:
    """The standard's algorithm for extracting a character encoding from a meta element."""
    for after in text.split(key)[1:]:
        if after.lstrip(_SPACE).startswith("="):
            value = after.lstrip(_SPACE)[1:].lstrip(_SPACE)
            if value.startswith(("'", '"')):
                quoted, closed, _ = value[1:].partition(value[0])
                return quoted if closed else None
            return (value.partition(";")[0].split() or [""])[0]
    return None


def _as_declared(label: str | None) -> str | None:
    if label == "utf-8" or label == "UTF-8":
        return "utf-8"
    name = lookup(label) if label else None
    return name and _OVERRIDES.get(name, name)
