"""The tokenizer's parse errors, with the standard's codes.

The scanner skips over runs without looking for errors. When they are asked for, it shows each
token's source to a `TokenChecker`, which finds those that don't change the token.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from html.entities import html5

from chowder.errors import ParseError

Found = Iterator[tuple[int, str]]

_CONTROL = re.compile(rb"[\x01-\x08\x0b\x0e-\x1f\x7f]|\xc2[\x80-\x9f]")
_NONCHARACTER = re.compile(
    rb"\xef\xb7[\x90-\xaf]|(?:\xef|[\xf0-\xf4][\x8f\x9f\xaf\xbf])\xbf[\xbe\xbf]"
)
_REFERENCE = re.compile(rb"&(?:#[xX]([0-9a-fA-F]*)|#([0-9]*)|([0-9A-Za-z]+))(;?)")
_LONGEST_LEGACY_NAME = 6


class TokenChecker:
    def __init__(self, on_error: Callable[[ParseError], object]) -> None:
        self._on_error = on_error
        self._errors: list[tuple[int, str]] = []
        self._tag_errors: list[tuple[int, str]] = []
        self._names: list[tuple[int, int]] = []
        self._values: list[tuple[int, int]] = []

    def report(self, code: str, line: int, column: int) -> None:
        self._on_error(ParseError(code, line, column))

    def add(self, errors: Iterable[tuple[int, str]]) -> None:
        self._errors += errors

    def tag_error(self, offset: int, code: str) -> None:
        self._tag_errors.append((offset, code))

    def attribute_name(self, start: int, stop: int) -> None:
        self._names.append((start, stop))

    def attribute_value(self, start: int, stop: int) -> None:
        self._values.append((start, stop))

    def end_tag(self, offset: int, has_attributes: bool, self_closing: bool) -> None:
        if has_attributes:
            self._errors.append((offset, "end-tag-with-attributes"))
        if self_closing:
            self._errors.append((offset, "end-tag-with-trailing-solidus"))

    def check(self, kind: str, source: bytes, line: int, column: int) -> None:
        """Report all the errors of one token, in order."""
        errors = [*_in_input(source), *self._in_tag(source), *self._errors, *_by_kind(kind, source)]
        self._errors, self._tag_errors, self._names, self._values = [], [], [], []
        counted = 0
        for offset, code in sorted(errors, key=lambda error: error[0]):
            passed = source[counted:offset].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            if b"\n" in passed:
                line, column = line + passed.count(b"\n"), 1
            column += len(passed.rpartition(b"\n")[2].decode("utf-8", "replace"))
            counted = offset
            self.report(code, line, column)

    def _in_tag(self, source: bytes) -> Found:
        for offset, code in self._tag_errors:
            yield offset, code
            # After these two the standard reads the character again, as the start of a name.
            if code in ("missing-whitespace-between-attributes", "unexpected-solidus-in-tag"):
                if source[offset] == ord("="):
                    yield offset, "unexpected-equals-sign-before-attribute-name"
                elif source[offset] in b"\"'<":
                    yield offset, "unexpected-character-in-attribute-name"
        seen = set()
        for start, stop in self._names:
            name = source[start:stop].lower()
            if name in seen:
                yield stop, "duplicate-attribute"
            seen.add(name)
        for start, stop in self._values:
            yield from _in_references(source, start, stop, in_attribute=True)


def _in_input(source: bytes) -> Found:
    for match in _CONTROL.finditer(source):
        yield match.start(), "control-character-in-input-stream"
    for match in _NONCHARACTER.finditer(source):
        yield match.start(), "noncharacter-in-input-stream"


def _by_kind(kind: str, source: bytes) -> Found:
    if kind in ("data", "last data", "rcdata"):
        yield from _in_references(source, 0, len(source), in_attribute=False)
    if kind in ("data", "last data"):
        for match in re.finditer(b"<", source):
            if kind == "last data" and source[match.end() : match.end() + 2] in (b"", b"/"):
                yield len(source), "eof-before-tag-name"
            elif source.startswith(b"/>", match.end()):
                yield match.end() + 1, "missing-end-tag-name"
            else:
                yield match.end(), "invalid-first-character-of-tag-name"
    elif kind == "cut tag":
        yield len(source), "eof-in-tag"
    elif kind == "nameless end tag":
        yield 2, "missing-end-tag-name"
    elif kind == "bogus comment":
        if source.startswith(b"</"):
            yield 2, "invalid-first-character-of-tag-name"
        elif source.startswith(b"<![CDATA["):
            yield 8, "cdata-in-html-content"
        else:
            yield 2, "incorrectly-opened-comment"
    elif kind in ("comment", "cut comment"):
        yield from _in_comment(source, ended=kind == "comment")
    if kind != "cdata":
        for match in re.finditer(b"\0", source):
            yield match.start(), "unexpected-null-character"


def _in_comment(source: bytes, *, ended: bool) -> Found:
    for match in re.compile(b"<!--(?=[^>])").finditer(source, 4):
        yield match.end(), "nested-comment"
    if not ended:
        yield len(source), "eof-in-comment"
    elif len(source) < len(b"<!---->"):
        yield len(source) - 1, "abrupt-closing-of-empty-comment"
    elif source.endswith(b"!>"):
        yield len(source) - 1, "incorrectly-closed-comment"


def _in_references(source: bytes, start: int, stop: int, *, in_attribute: bool) -> Found:
    for match in _REFERENCE.finditer(source, start, stop):
        hexadecimal, decimal, name, semicolon = match.groups()
        if name is not None:
            yield from _in_named(match, in_attribute)
            continue
        digits = hexadecimal or decimal
        if not digits:
            yield match.start(4), "absence-of-digits-in-numeric-character-reference"
            continue
        if not semicolon:
            yield match.end(), "missing-semicolon-after-character-reference"
        code = int(digits.lstrip(b"0")[:9] or b"0", 16 if hexadecimal else 10)
        if fault := _fault_of_code_point(code):
            yield match.end(), fault


def _in_named(match: re.Match[bytes], in_attribute: bool) -> Found:
    name, semicolon = match[3].decode(), match[4]
    if semicolon and name + ";" in html5:
        return
    for size in range(min(len(name), _LONGEST_LEGACY_NAME), 1, -1):
        if name[:size] in html5:
            after = match.start(3) + size
            if not in_attribute or (size == len(name) and match.string[after : after + 1] != b"="):
                yield after, "missing-semicolon-after-character-reference"
            return
    if semicolon:
        yield match.start(4), "unknown-named-character-reference"


def _fault_of_code_point(code: int) -> str | None:
    if code == 0:
        return "null-character-reference"
    if code > 0x10FFFF:
        return "character-reference-outside-unicode-range"
    if 0xD800 <= code <= 0xDFFF:
        return "surrogate-character-reference"
    if 0xFDD0 <= code <= 0xFDEF or code & 0xFFFE == 0xFFFE:
        return "noncharacter-character-reference"
    if (code < 0x20 and code not in b"\t\n\f") or 0x7F <= code <= 0x9F:
        return "control-character-reference"
    return None
