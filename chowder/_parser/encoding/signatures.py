"""What the first bytes of an input give away: a byte order mark, or a format that is not text."""

import re

from chowder.errors import BinaryInputError

_MARKS = {
    b"\xef\xbb\xbf": "utf-8",
    b"\xff\xfe\0\0": "utf-32-le",
    b"\0\0\xfe\xff": "utf-32-be",
    b"\xff\xfe": "utf-16le",
    b"\xfe\xff": "utf-16be",
}
_FORMATS = {
    b"%PDF-": "a PDF file",
    b"\x89PNG\r\n": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF87a": "a GIF image",
    b"GIF89a": "a GIF image",
    b"II*\0": "a TIFF image",
    b"MM\0*": "a TIFF image",
    b"\0\0\1\0": "an icon",
    b"PK\3\4": "a ZIP archive",
    b"\x1f\x8b\x08": "gzip data",
    b"\x28\xb5\x2f\xfd": "Zstandard data",
    b"\xfd7zXZ\0": "xz data",
    b"7z\xbc\xaf\x27\x1c": "a 7-Zip archive",
    b"Rar!\x1a\x07": "a RAR archive",
    b"\xd0\xcf\x11\xe0\xa1\xb1": "an Office document",
    b"\x7fELF": "a program",
    b"\x1a\x45\xdf\xa3": "a WebM video",
    b"OggS\0": "an Ogg file",
    b"ID3\2\0": "an MP3 file",
    b"ID3\3\0": "an MP3 file",
    b"ID3\4\0": "an MP3 file",
    b"wOFF\0": "a font",
    b"wOF2\0": "a font",
    b"OTTO\0": "a font",
    b"\0asm": "WebAssembly",
    b"\x04\x22\x4d\x18": "LZ4 data",
}
# Formats known by a prefix, and by more at an offset.
_LONG_FORMATS = [
    (b"RIFF", 8, (b"WEBP",), "a WebP image"),
    (b"RIFF", 8, (b"WAVE", b"AVI "), "a media file"),
    (b"\0\0\0", 4, (b"ftyp",), "an AVIF, HEIC or MP4 file"),
    (b"BM", 6, (b"\0\0\0\0",), "a BMP image"),
    (b"BZh", 4, (b"1AY&SY",), "bzip2 data"),
    (b"", 256, (b"\0ustar\0", b"\0ustar  \0"), "a tar archive"),
]
# The bytes by which the MIME Sniffing standard tells binary data from text.
BINARY_BYTES = bytes(byte for byte in range(0x20) if byte not in b"\t\n\f\r\x1b")
_SAMPLE = 2048
# Too long to turn up by chance.
_MARKUP = rb"(?i)<(?:!doctype|html|head|body|meta|div|span|script|table|a href|/[a-z]+>)"
_ENOUGH = 12
_PREFIXES = (*_MARKS, *_FORMATS, *(prefix for prefix, *_ in _LONG_FORMATS if prefix))


def is_inconclusive(head: bytes) -> bool:
    """Whether more bytes could change what the other functions here say."""
    if len(head) >= _ENOUGH:
        return False
    if len(head) < 4 and (head == b"<" or b"\0" in head):
        return True
    return any(prefix.startswith(head) or head.startswith(prefix) for prefix in _PREFIXES)


def _signed_kind(head: bytes) -> str | None:
    if head.startswith(b"<"):
        return None
    kinds = [kind for magic, kind in _FORMATS.items() if head.startswith(magic)]
    kinds += [
        kind
        for prefix, offset, rest, kind in _LONG_FORMATS
        if head.startswith(prefix) and head.startswith(rest, offset)
    ]
    return kinds[0] if kinds else None


def binary_kind(content: bytes, encoding: str | None = None) -> str | None:
    """What stored `content` is, if not text. Unlike the parser, this has more than a few bytes."""
    head = content[:_SAMPLE]
    # A server's script may print a blank line or a byte order mark before the file.
    if kind := _signed_kind(head) or _signed_kind(head.lstrip(b"\xef\xbb\xbf \t\r\n")):
        return kind
    head = head.strip(b"\0")
    # A tenth of random bytes are such.
    if len(head) - len(head.translate(None, BINARY_BYTES)) <= 2 + len(head) // 32:
        return None
    encoding = split_mark(content[:4])[0] or unmarked_utf16(content) or encoding or ""
    is_wide = encoding.startswith(("utf-16", "utf-32"))
    return None if is_wide or re.search(_MARKUP, head.replace(b"\0", b"")) else "binary data"


def refuse_binary(head: bytes, *, is_sample: bool = False) -> None:
    if kind := binary_kind(head) if is_sample else _signed_kind(head):
        raise BinaryInputError(f"the input is {kind}, not HTML")


def split_mark(head: bytes) -> tuple[str | None, bytes]:
    """The encoding that a byte order mark names, and the bytes after the mark."""
    for mark, name in _MARKS.items():
        if head.startswith(mark):
            return name, head[len(mark) :]
    return None, head


def unmarked_utf16(head: bytes) -> str | None:
    """UTF-16 without a mark shows by the NULs in its first tag."""
    for name, text, zeros in (
        ("utf-16le", head[0:4:2], head[1:4:2]),
        ("utf-16be", head[1:4:2], head[0:4:2]),
    ):
        if zeros == b"\0\0" and text[:1] == b"<" and (text[1:].isalpha() or text[1:] in b"!?"):
            return name
    return None
