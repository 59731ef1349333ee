"""The last resort: the encoding of a page that declares none and is not valid UTF-8.

cchardet is made for prose. On markup with a few curly quotes, the commonest case by far, it
mostly answers UTF-8 or a code page of DOS or the Mac, so it is asked less and believed less.
"""

import re

from chowder._parser.encoding.labels import ENCODINGS, resolve
from chowder.errors import UnknownEncodingError

WESTERN = "windows-1252"
_SIGNS = frozenset("€‚„…†‡‰‹‘’“”•–—™›\xa0¡¢£§©«\xad®°±²´¶·»¼½¿×")
# French, German, Spanish, Portuguese, Italian, Swedish, Danish and Norwegian, Dutch.
_ALPHABETS = "àâçèéêëîïôùûüœ äöüßé áéíñóúüªº àáâãçéêíóôõúªº àèéìòù åäöé åæøé èéëïöü".split()
# A run of accents is another script, and these signs within a word are Polish or Romanian letters.
_MISREAD = re.compile(r"[^\0-\x7f\W]{3}|[a-z][±¶¼¿]|º[a-z]")
# These end a stretch of prose, and are never the second byte of a character.
_MARKUP = re.compile(rb'[<>"\n]')
# The ASCII before the sample has been read as ASCII already.
_IMPOSSIBLE = ("replacement", "utf-8", "utf-16be", "utf-16le")


def guess(sample: bytes) -> str:
    as_utf8 = sample.decode("utf-8", "replace")
    faults = as_utf8.count("\ufffd")
    if len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - faults > 2 * faults:
        return "utf-8"  # With a few stray bytes.
    if _is_western(sample.decode("cp1252", "replace")):
        return WESTERN
    import cchardet

    prose = b" ".join(part for part in _MARKUP.split(sample) if not part.isascii())
    try:
        name = resolve(cchardet.detect(prose)["encoding"] or WESTERN)
    except UnknownEncodingError:
        return WESTERN
    return name if name in ENCODINGS and name not in _IMPOSSIBLE else WESTERN


def _is_western(text: str) -> bool:
    """Whether it reads as punctuation, and the accents of one language."""
    letters = {each.lower() for each in set(text) - _SIGNS if not each.isascii()}
    return any(map(letters.issubset, _ALPHABETS)) and not _MISREAD.search(text)
