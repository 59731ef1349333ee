# cython: annotation_typing=False
"""Choose the input's encoding, and turn its chunks into valid UTF-8.

The order: a byte order mark, the caller's label, a meta element, the XML declaration, UTF-8 if it
is valid, and last a guess (`guess.py`). An ASCII prefix reads the same whatever the choice, so it
streams; the choice is made on the `SAMPLE` bytes from the first other byte.
"""

from __future__ import annotations

import codecs
from collections.abc import Callable

from chowder._parser.encoding import signatures
from chowder._parser.encoding._utf8 import ascii_prefix, to_utf8, utf8_prefix
from chowder._parser.encoding.declared import MetaFinder, from_prescan, from_xml_declaration
from chowder._parser.encoding.labels import resolve
from chowder.limits import Limits

SAMPLE = 16 * 1024
_PRESCAN_SIZE = 1024


class Decoder:
    def __init__(self, label: str | None, limits: Limits, is_xml: bool) -> None:
        self.encoding: str | None = None
        self._label = None if label is None else resolve(label)
        self._limits = limits
        self._is_xml = is_xml
        self._has_begun = False
        self._to_text: Callable[[bytes, bool], str] | None = None  # For all but UTF-8.
        self._held = b""  # Bytes that wait for more: a signature, the sample, or a cut character.
        self._head = b""
        self._passed = 0  # The size of the ASCII prefix so far.
        self._declared: str | None = None

    def decode(self, chunk: bytes | str, final: bool = False) -> bytes:
        if isinstance(chunk, str):
            if self.encoding is None and chunk:
                chunk = chunk.removeprefix("\ufeff")
                self._choose("utf-8")
            return to_utf8(chunk)
        return self._step(chunk, final)

    def _step(self, data: bytes, final: bool) -> bytes:
        if self._to_text is not None:
            return to_utf8(self._to_text(data, final))
        if self.encoding is not None:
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
        else:
            self._meta_finder = MetaFinder(self._limits, True)
        return self._step(data, final)

    def _undecided(self, data: bytes, final: bool) -> bytes:
        self._head += data[: _PRESCAN_SIZE - len(self._head)]
        size = 0 if self._held else ascii_prefix(data)
        self._passed += size
        if self._declared is None and self._is_xml:
            self._declared = from_xml_declaration(self._head)
        if self._declared is None:
            self._declared = self._meta_finder.feed(data, self._passed + SAMPLE)
        # "replacement" garbles ASCII too, so it must not start earlier in a larger chunk.
        if self._declared not in (None, "replacement"):
            data, self._held = self._held + data, b""
            self._choose(self._declared)
            return self._step(data, final)
        if len(self._held) + len(data) - size < SAMPLE and not final:
            self._held += data[size:]
            return data[:size]
        sample = self._held + data[size : size + SAMPLE - len(self._held)]
        name = self._declared or from_prescan(self._head) or from_xml_declaration(self._head)
        name = name or _guess(sample)
        data, self._held = self._held + data, b""
        self._choose(name)
        if name == "utf-8":
            return self._step(data, final)
        return data[:size] + self._step(data[size:], final)

    def _choose(self, name: str) -> None:
        self.encoding = name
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


def _guess(sample: bytes) -> str:
    if sample.isascii() and (b"\x1b$B" in sample or b"\x1b$@" in sample):
        return "iso-2022-jp"
    rest = sample[utf8_prefix(sample) :]
    # A cut last character does not count against UTF-8.
    if len(rest) < 4 and not codecs.utf_8_decode(rest, "replace", False)[0]:
        return "utf-8"
    from chowder._parser.encoding.guess import guess

    return guess(sample)
