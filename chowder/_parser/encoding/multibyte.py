"""The Encoding standard's decoders for Chinese, Japanese and Korean, on top of Python's codecs."""

import codecs
import re
from functools import cache

from chowder._parser.encoding.indexes import AMBIGUOUS, differences

# By codec: the start of a character, and what one error takes if that is more than a byte. An ASCII
# byte after a lead is read again, so that a bad byte never swallows markup.
_LEAD_AND_TRAIL = rb"[\x81-\xfe]", rb"[\x81-\xfe][\x80-\xff]"
_SYNTAX = {
    "big5hkscs": _LEAD_AND_TRAIL,
    "cp949": _LEAD_AND_TRAIL,
    "cp932": (rb"[\x81-\x9f\xe0-\xfc]", rb"[\x81-\x9f\xe0-\xfc][\x80-\xff]"),
    "euc_jp": (
        rb"\x8f[\xa1-\xfe]|[\x8e\x8f\xa1-\xfe]",
        rb"\x8f[\xa1-\xfe][\x80-\xff]|[\x8e\x8f\xa1-\xfe][\x80-\xff]",
    ),
    "gb18030": (
        rb"[\x81-\xfe](?:\d[\x81-\xfe]?)?",
        rb"[\x81-\xfe](?:\d[\x81-\xfe]\d|[\x80-\xff])",
    ),
}
# A character that the end of a chunk cuts comes out of the codec as a surrogate for each byte.
_FIRST_SURROGATE = 0xDC00
_SURROGATES = "".join(chr(_FIRST_SURROGATE + byte) for byte in range(256))


class MultibyteDecoder:
    def __init__(self, codec: str) -> None:
        self.codec = codec
        self.ambiguous = AMBIGUOUS.get(codec, {})
        self.held = b""

    def decode(self, data: bytes, final: bool) -> str:
        data, self.held = self.held + data, b""
        pieces = [data]
        if any(sequence in data for sequence in self.ambiguous):
            # If such bytes are a character, a cut after the first puts it at the start of a piece.
            cuts = b"|".join(b"(?<=%s)(?=%s)" % (each[:1], each[1:]) for each in self.ambiguous)
            pieces = re.split(cuts, data)
        text = "".join(map(self.decode_piece, pieces))
        if final and self.held:
            text, self.held = text + "\ufffd", b""
        return text

    def decode_piece(self, data: bytes) -> str:
        data, first = self.held + data, ""
        for sequence, character in self.ambiguous.items():
            if data.startswith(sequence) and not first:
                data, first = data[len(sequence) :], character
        text = data.decode(self.codec, "chowder")
        whole = text.rstrip(_SURROGATES)
        self.held = bytes(ord(each) - _FIRST_SURROGATE for each in text[len(whole) :])
        return first + _mended(whole, self.codec)


def _mended(text: str, codec: str) -> str:
    found = {wrong: right for wrong, right in _misread(codec).items() if wrong in text}
    if not found.keys().isdisjoint(found.values()):  # Two of GB18030's change places.
        return text.translate(str.maketrans(found))
    for wrong, right in found.items():  # Far quicker than `translate`.
        text = text.replace(wrong, right)
    return text


@cache
def _misread(codec: str) -> dict[str, str]:
    """The characters that the codec gives in place of the standard's."""
    read = ((each.decode(codec, "replace"), right) for each, right in differences(codec).items())
    return {wrong: right for wrong, right in read if wrong != right and "\ufffd" not in wrong}


def _recover(error: UnicodeError) -> tuple[str, int]:
    """Decode what Python's table lacks, or replace as many bytes as the standard does."""
    assert isinstance(error, UnicodeDecodeError)
    at = error.start
    ahead = error.object[at : at + 4]
    if error.encoding == "iso2022_jp":
        return differences("euc_jp").get(ahead[:2].translate(_AS_EUC_JP), "\ufffd"), at + 2
    table = differences(error.encoding)
    for size in (1, 2):
        if ahead[:size] in table:
            return table[ahead[:size]], at + size
    beginning, invalid = _SYNTAX[error.encoding]
    if re.fullmatch(beginning, ahead):
        return "".join([_SURROGATES[byte] for byte in ahead]), at + len(ahead)
    match = re.match(invalid, ahead)
    return "\ufffd", at + (match.end() if match else 1)


codecs.register_error("chowder", _recover)


def _characters(first: int, last: int, offset: int = 0) -> str:
    return "".join(chr(byte + offset) if first <= byte <= last else "\ufffd" for byte in range(256))


_ASCII = _characters(0, 0x7F).replace("\x0e\x0f", "\ufffd\ufffd")
# What each escape sequence switches to: a table of bytes, or None for the pairs of JIS X 0208.
_CHARACTER_SETS = {
    b"\x1b(B": _ASCII,
    b"\x1b(J": _ASCII.replace("\\", "¥").replace("~", "‾"),
    b"\x1b(I": _characters(0x21, 0x5F, 0xFF61 - 0x21),
    b"\x1b$@": None,
    b"\x1b$B": None,
}
# An escape sequence or, as a fast path, a stretch from one to another that Python's codec can take.
_PAIRS = rb"\x1b\$B(?:[!-~]{2})++\x1b\(B"
# Without `|(?!)`, Python before 3.11.5 keeps part of a possessive group's failed repeat.
_ESCAPE = re.compile(rb"(%s(?:[\t\n\r -~]++%s|(?!))*+|\x1b(?:\([BIJ]|\$[@B])?)" % (_PAIRS, _PAIRS))
# EUC-JP has the same pairs with their high bits set, and 0x80 is an error in either half.
_AS_EUC_JP = bytes(byte | 0x80 if 0x21 <= byte <= 0x7E else 0x80 for byte in range(256))


class Iso2022JpDecoder:
    def __init__(self) -> None:
        self.table: str | None = _ASCII
        self.pairs = MultibyteDecoder("euc_jp")
        self.follows_escape = False
        self.held = b""

    def decode(self, data: bytes, final: bool) -> str:
        data, self.held = self.held + data, b""
        if not final and data.endswith((b"\x1b", b"\x1b(", b"\x1b$")):
            at = data.rindex(b"\x1b")
            data, self.held = data[:at], data[at:]
        *parts, last = _ESCAPE.split(data)
        texts = []
        for run, escape in zip(parts[::2], parts[1::2], strict=True):
            texts.append(self.decode_run(run, True))
            is_known = escape[-3:] in _CHARACTER_SETS
            # Two in a row would hide a boundary in the text, so the standard marks that too.
            if not is_known or self.follows_escape:
                texts.append("\ufffd")
            if len(escape) > 3:
                texts.append(_mended(escape.decode("iso2022_jp", "chowder"), "euc_jp"))
            self.table = _CHARACTER_SETS.get(escape[-3:], self.table)
            self.follows_escape = is_known
        return "".join(texts) + self.decode_run(last, final)

    def decode_run(self, run: bytes, is_whole: bool) -> str:
        if run:
            self.follows_escape = False
        if self.table is None:
            return self.pairs.decode(run.translate(_AS_EUC_JP), is_whole)
        return codecs.charmap_decode(run, "strict", self.table)[0]
