"""What the first bytes of an input give away: a byte order mark, or a format that is not text."""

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
_ENOUGH = 12
_PREFIXES = (*_MARKS, *_FORMATS, *(prefix for prefix, *_ in _LONG_FORMATS if prefix))


def is_inconclusive(head: bytes) -> bool:
    """Whether more bytes could change what the other functions here say."""
    if len(head) >= _ENOUGH:
        return False
    if len(head) < 4 and (head == b"<" or b"\0" in head):
        return True
    return any(prefix.startswith(head) or head.startswith(prefix) for prefix in _PREFIXES)


def refuse_binary(head: bytes) -> None:
    if head.startswith(b"<"):
        return
    kinds = [kind for magic, kind in _FORMATS.items() if head.startswith(magic)]
    kinds += [
        kind
        for prefix, offset, rest, kind in _LONG_FORMATS
        if head.startswith(prefix) and head.startswith(rest, offset)
    ]
    if kinds:
        raise BinaryInputError(f"the input is {kinds[0]}, not HTML")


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
