"""Decoders for all but UTF-8: Python's codecs, mended where the Encoding standard differs."""

import codecs
from collections.abc import Callable
from functools import cache

from chowder._parser.encoding.labels import ENCODINGS

Decode = Callable[[bytes, bool], str]

_MULTIBYTE = frozenset(["big5", "euc-jp", "euc-kr", "gb18030", "gbk", "iso-2022-jp", "shift_jis"])
_BYTE_FIXES = {"koi8-u": {0xAE: "ў", 0xBE: "Ў"}, "windows-1255": {0xCA: "\u05ba"}}


def make_decoder(name: str) -> Decode:
    """A function from a chunk, and whether it is the last, to its text."""
    if name == "replacement":
        unsaid = ["\ufffd"]
        return lambda data, final: unsaid.pop() if data and unsaid else ""
    if name not in ENCODINGS or name.startswith("utf-16"):
        return codecs.getincrementaldecoder(name)("replace").decode
    if name not in _MULTIBYTE:
        table = _byte_table(name)
        return lambda data, final: codecs.charmap_decode(data, "strict", table)[0]
    from chowder._parser.encoding.multibyte import Iso2022JpDecoder, MultibyteDecoder

    if name == "iso-2022-jp":
        return Iso2022JpDecoder().decode
    return MultibyteDecoder(ENCODINGS[name][0]).decode


@cache
def _byte_table(name: str) -> str:
    if name == "x-user-defined":
        return "".join(chr(byte if byte < 0x80 else 0xF700 + byte) for byte in range(256))
    table = list(bytes(range(256)).decode(ENCODINGS[name][0], "replace"))
    for byte in range(0x80, 0xA0):
        if table[byte] == "\ufffd":
            table[byte] = chr(byte)
    for byte, character in _BYTE_FIXES.get(name, {}).items():
        table[byte] = character
    return "".join(table)
