"""The last resort: the encoding of a page that declares none and is not valid UTF-8.

cchardet is made for prose. On markup with a few curly quotes, the commonest case by far, it
mostly answers UTF-8 or a code page of DOS or the Mac, so it is asked less and believed less.
"""

import codecs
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
_ASCII = bytes(range(0x80))
_ENOUGH = 256  # Bytes beyond ASCII.
# What it takes for a longer sample to overrule its opening.
_FEWEST_FOREIGN = 16
_CONFIDENT = 0.62
# What other encodings hardly ever spell by chance: UTF-8 for two characters in a row, or for a
# Latin or Greek letter, a sign or an emoji. "ß“" and "é…”" are valid UTF-8 too, but for rare ones.
_SURELY_UTF8 = re.compile(
    r"[^\0-\x7f\ufffd]{2,}|[\xa0-\u017f\u0391-\u03c9\u2000-\u2bff\uf000-\ufffc\U0001f000-\U0001ffff]"
)
# The ASCII before the sample has been read as ASCII already.
_IMPOSSIBLE = ("replacement", "utf-8", "utf-16be", "utf-16le")


def says_little(sample: bytes) -> bool:
    return len(sample.translate(None, _ASCII)) < _ENOUGH


def guess(sample: bytes, opening: bytes) -> str:
    """`opening` is the sample before it was made longer."""
    if _is_utf8_with_strays(sample):
        return "utf-8"
    is_western = _is_western(opening)
    if len(sample) > len(opening) and (_is_foreign(sample) or not is_western):
        name, confidence = _detect(sample)
        if name is not None and confidence >= _CONFIDENT:
            return name
    return WESTERN if is_western else _detect(opening)[0] or WESTERN


def _detect(sample: bytes) -> tuple[str | None, float]:
    import cchardet

    found = cchardet.detect(b" ".join(part for part in _MARKUP.split(sample) if not part.isascii()))
    try:
        name = resolve(found["encoding"] or WESTERN)
    except UnknownEncodingError:
        return None, 0
    return name if name in ENCODINGS and name not in _IMPOSSIBLE else None, found["confidence"] or 0


def _is_utf8_with_strays(sample: bytes) -> bool:
    # A page's own U+FFFD is no fault, and nor is a cut last character.
    text = codecs.utf_8_decode(sample.replace("\ufffd".encode(), "•".encode()), "replace", False)[0]
    faults = text.count("\ufffd")
    valid = len(text) - len(text.encode("ascii", "ignore")) - faults
    if valid < faults:
        return False
    return valid > 2 * faults or len("".join(_SURELY_UTF8.findall(text))) >= faults


def _is_western(sample: bytes) -> bool:
    """Whether it reads as punctuation, and the accents of one language."""
    text = sample.decode("cp1252", "replace")
    letters = {each.lower() for each in set(text) - _SIGNS if not each.isascii()}
    return any(map(letters.issubset, _ALPHABETS)) and not _MISREAD.search(text)


def _is_foreign(sample: bytes) -> bool:
    """Whether more of it is beyond one Western language than a few names would explain."""
    text = sample.translate(None, _ASCII).decode("cp1252", "replace")
    letters = [each.lower() for each in text if each not in _SIGNS]
    foreign = min(sum(each not in alphabet for each in letters) for alphabet in _ALPHABETS)
    return foreign >= _FEWEST_FOREIGN and 3 * foreign > len(text)
