"""The input formats. Each is a row here, and a module of that name with `entries(file, start)`."""

from __future__ import annotations

import os
import re

GZIP_MAGIC = b"\x1f\x8b\x08"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
# The frame in which a .warc.zst file keeps its dictionary.
ZSTD_DICTIONARY_MAGIC = b"\x5d\x2a\x4d\x18"
UTF8_BOM = b"\xef\xbb\xbf"
UTF16_BOMS = (b"\xff\xfe", b"\xfe\xff")

_COMPRESSION_BY_SUFFIX = {".gz": "gzip", ".zst": "zstd", ".zstd": "zstd"}
_PAGE_START = (
    rb"(?i)(?:<\?xml[^>]*>\s*)?(?:<!--|<!doctype\s+html|<(?:html|head|body|title|meta|link|script"
    rb"|style|div|span|p|a|b|br|h[1-6]|table|ul|ol|iframe|font|center|main|article|section)[\s>/])"
)
# Comments and log lines may come before the first object.
_JSON_START = rb'(?:\[\s*)?\{\s*"|(?:(?!\n *<|<(?:br|p|pre|script)\b)[^\0])*?\n\{ ?"[^"\n]*" ?:'
# A line of column names and a row with the same separator, or else a page in quotes.
_COLUMN = rb'(?:"[^"<\n]{1,60}"|[A-Za-z_\x80-\xff][^,;\t"<\r\n]{0,60})'
_CSV_START = (
    rb'(?:%b)?([,;\t])%b(?:\1%b)*\r?\n(?:"|[^\n]*\1)' % (_COLUMN, _COLUMN, _COLUMN)
    + rb'|(?:[^<]*[,;\t\n])?"<(?:[!?]|(?:html|body|div|p)\b)'
)

_ZIP_START = rb"PK\x03\x04|PK\x05\x06"
_EPUB_START = rb"(?s)PK\x03\x04.{26}mimetype.{0,64}application/epub"
_XZ_OR_BZIP2 = rb"\xfd7zXZ\0|BZh\d1AY&SY"
_TAR_SUFFIXES = ".tar .tgz .tar.xz .txz .tar.bz2"
# Lines of headers, among which is one that only a message has.
# Without `|(?!)`, Python before 3.11.5 keeps part of a possessive group's failed repeat.
_HEADER_LINES = rb"(?i)(?:[\w.-]+:[^\n]*+\n(?:[ \t][^\n]*+\n|(?!))*+)"
_MIME_START = _HEADER_LINES + rb"*?(?:mime-version: *1|message-id: *<|content-type: *multipart/)"
_MAIL_START = rb"(?i)(?=received:|return-path:|from:.*@)" + _HEADER_LINES[4:] + rb"{2}"
_AS_ROWS = "save it as JSON Lines or Parquet"
_TABLES = ("jsonl", "csv")
ARCHIVES = ("zip", "tar")


class Format:
    """One kind of input. Its patterns are matched against the start of the decompressed content.

    signature: proves that a file is of this format, whatever it is called.
    hint: suggests so, which counts only for a file that is known to hold pages.
    many: whether a file is a crawl, and not one document.
    advice: what to do with such a file, if there is no module to read it.
    module: the one that reads it, if that has another name.
    """

    def __init__(
        self,
        name: str,
        label: str,
        suffixes: str,
        signature: bytes = b"",
        *,
        hint: bytes = b"",
        many: bool = True,
        advice: str = "",
        module: str = "",
    ) -> None:
        self.module = module or name
        self.name, self.label, self.suffixes = name, label, tuple(suffixes.split())
        self.signature, self.hint, self.many, self.advice = signature, hint, many, advice

    def sniff(self, head: bytes, *, hints: bool = False) -> bool:
        pattern = self.hint if hints else self.signature
        return bool(pattern and re.match(pattern, first_text(head)))


HTML = Format("html", "HTML", ".html .htm .xhtml .xht .shtml", _PAGE_START, hint=rb"<", many=False)
FORMATS = [
    HTML,
    Format("warc", "WARC", ".warc", rb"WARC/\d\.\d+\r?\n"),
    Format("jsonl", "JSON Lines", ".jsonl .ndjson", hint=_JSON_START),
    Format("parquet", "Parquet", ".parquet", rb"PAR1"),
    Format("arrow", "Arrow", ".arrow .feather", rb"(?s)ARROW1\0|\xff{4}...\0[\x04-\x20]\0\0\0"),
    Format("arc", "ARC", ".arc", rb"filedesc://"),
    Format("eml", "a mail", ".eml .emlx", _MIME_START, hint=_MAIL_START, many=False, module="mime"),
    Format("mhtml", "MHTML", ".mhtml .mht", many=False, module="mime"),
    # Office documents and programs are zip files too, so in a folder only the name counts.
    Format("zip", "a ZIP archive", ".zip .wacz", hint=_ZIP_START, module="archive"),
    Format("epub", "EPUB", ".epub", _EPUB_START, many=False),
    Format(
        "tar",
        "a tar archive",
        _TAR_SUFFIXES,
        rb"(?s).{257}ustar[\0 ]",
        hint=_XZ_OR_BZIP2,
        module="archive",
    ),
    Format(
        "mbox",
        "a mailbox",
        ".mbox",
        hint=rb"From \S+ .*\d:\d\d",
        advice="save its messages as .eml files",
    ),
    Format("csv", "CSV", ".csv .tsv", hint=_CSV_START, advice=_AS_ROWS),
    Format("avro", "Avro", ".avro", rb"Obj\x01", advice=_AS_ROWS),
    Format("orc", "ORC", ".orc", rb"(?s)ORC.{0,8}[\0-\x08]", advice=_AS_ROWS),
    Format("pickle", "a pickle", ".pkl .pickle", rb"\x80[\x02-\x05]", advice=_AS_ROWS),
    Format("sqlite", "an SQLite database", ".sqlite", rb"SQLite format 3\0", advice=_AS_ROWS),
]


def readable() -> dict[str, Format]:
    return {each.name: each for each in FORMATS if not each.advice}


def recognize(name: str, head: bytes, *, holds_pages: bool) -> Format | None:
    """The format of a file that starts with `head`. Its name decides when that says nothing."""
    named = format_by_name(name)
    if head.startswith(b"<") and (named or holds_pages):
        # This spares most runs the patterns. The first cell of a table may be a page.
        return named if named and named.advice else HTML
    found = next((each for each in FORMATS if each.sniff(head)), None)
    if found is None and (named.many if named else holds_pages):
        # The hints of tables fit most text, so they come last.
        ordered = sorted(FORMATS, key=lambda each: (each is not named, each.name in _TABLES))
        hinted = (each for each in ordered if each.sniff(head, hints=True))
        found = next((each for each in hinted if not (named and each.advice)), None)
    return found or named


def split_name(name: str) -> tuple[str, str, str]:
    """The stem, the format's suffix and the compression's suffix: `a`, `.jsonl`, `.gz`."""
    rest, last = os.path.splitext(name)
    if last.lower() not in _COMPRESSION_BY_SUFFIX:
        return rest, last, ""
    return *os.path.splitext(rest), last


def is_web(url: str) -> bool:
    scheme, _, rest = url.partition("://")
    return scheme.lower() in ("http", "https") and rest[:1] not in "/?#"


def without_chain(name: str) -> str:
    """The file's own URL, less a web query or the rest of a chain: zip://a.html::s3://b/c.zip."""
    if is_web(name):
        return name.partition("#")[0].partition("?")[0]
    return next((link for link in name.split("::") if "://" in link), name)


def suffix_of(name: str) -> str:
    return split_name(without_chain(name))[1].lower()


def format_by_name(name: str) -> Format | None:
    plain = "".join(split_name(without_chain(name))[:2]).lower()
    return next((each for each in FORMATS if plain.endswith(each.suffixes)), None)


def names_many(name: str) -> bool:
    """Whether the name is that of a crawl or an archive."""
    return getattr(format_by_name(name), "many", False)


def folder_name(archive: str) -> str:
    """What the names of an archive's files start with. They are no URLs."""
    return without_chain(archive).rpartition("://")[2]


def compression_by_name(name: str) -> str | None:
    return _COMPRESSION_BY_SUFFIX.get(split_name(name)[2].lower())


def compression_of(head: bytes) -> str | None:
    if head.startswith(GZIP_MAGIC):
        return "gzip"
    skippable_frame = head[1:4] == b"\x2a\x4d\x18" and head[0] >> 4 == 5
    return "zstd" if head.startswith(ZSTD_MAGIC) or skippable_frame else None


def first_text(head: bytes) -> bytes:
    """What `head` starts with, past a byte order mark and blank space."""
    if head.startswith(UTF16_BOMS):
        head = head[2:].replace(b"\0", b"")
    return head.removeprefix(UTF8_BOM).lstrip()
