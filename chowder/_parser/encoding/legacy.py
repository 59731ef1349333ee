"""Decoders for all but UTF-8: Python's codecs, mended where the Encoding standard differs."""

import codecs
from collections.abc import Callable
from functools import cache

from chowder._parser.encoding.labels import ENCODINGS

Decode = Callable[[bytes, bool], str]

_MULTIBYTE = frozenset(["big5", "euc-jp", "euc-kr", "gb18030", "gbk", "iso-2022-jp", "shift_jis"])
_BYTE_FIXES = {"koi8-u": {0xAE: "ў", 0xBE: "Ў"}, "windows-1255": {0xCA: "\u05ba"}}
# The standard follows Windows where Python follows JIS or Hong Kong's tables.
_JIS_FIXES = str.maketrans("〜‖−¢£¬", "～∥－￠￡￢")
_CHARACTER_FIXES = {
    "euc-jp": _JIS_FIXES,
    "iso-2022-jp": _JIS_FIXES,
    "shift_jis": str.maketrans("\uf8f0\uf8f1\uf8f2\uf8f3", "\ufffd" * 4),
    "big5": str.maketrans("•､‾∼♁☉¥¢£", "‧﹑¯～⊕⊙￥￠￡"),
    "gbk": {0xE5E5: 0x3000, 0xE7C7: 0x1E3F},
    "gb18030": {0xE5E5: 0x3000, 0xE7C7: 0x1E3F},
}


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
    decode = codecs.getincrementaldecoder(ENCODINGS[name][0])("chowder").decode
    fixes = _CHARACTER_FIXES.get(name, {})

    def decode_and_fix(data: bytes, final: bool) -> str:
        text = decode(data, final)
        for wrong, right in fixes.items():  # Far quicker than `translate`.
            text = text.replace(chr(wrong), chr(right))
        return text

    return decode_and_fix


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


def _jis_as_windows(row: int, cell: int) -> str:
    """JIS X 0208 with the NEC and IBM rows, which of Python's codecs only cp932 has."""
    lead, trail = divmod(row * 94 + cell, 188)
    pair = [lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)]
    return bytes(pair).decode("cp932", "replace")


def _recover(error: UnicodeError) -> tuple[str, int]:
    """Decode what Python's table lacks, or replace as many bytes as the standard does."""
    assert isinstance(error, UnicodeDecodeError)
    codec, at = error.encoding, error.start
    pair = bytes(error.object[at : at + 2])
    if codec == "gb18030" and pair[0] == 0x80:
        return "€", at + 1
    text = ""
    if codec == "big5hkscs":
        text = pair.decode("cp950", "replace")
    elif codec in ("euc_jp", "iso2022_jp_ext") and len(pair) == 2:
        row, cell = (byte - (0xA1 if codec == "euc_jp" else 0x21) for byte in pair)
        text = _jis_as_windows(row, cell) if 0 <= row < 94 and 0 <= cell < 94 else ""
    if len(text) == 1 and len(pair) == 2:
        return text, at + 2
    if codec == "iso2022_jp_ext":
        return "\ufffd", at + 1 if pair[0] == 0x1B else error.end
    is_lead = 0x81 <= pair[0] <= 0xFE
    if codec == "euc_jp":
        is_lead = 0xA1 <= pair[0] <= 0xFE or pair[0] in (0x8E, 0x8F)
    # An ASCII byte after a lead is read again, so that a bad byte never swallows markup.
    return "\ufffd", at + (2 if is_lead and len(pair) == 2 and pair[1] >= 0x80 else 1)


codecs.register_error("chowder", _recover)
