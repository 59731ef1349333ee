"""The decoders of the Encoding standard, against Chromium's."""

import json
import random
from base64 import b64encode
from itertools import product
from urllib.parse import unquote

import pytest

from chowder._parser.encoding.labels import ENCODINGS
from chowder._parser.encoding.legacy import make_decoder
from tests.browser import in_browser

DECODE = """async function job(page) {
  const [name, samples] = JSON.parse(page.document.body.textContent);
  const bytes = text => Uint8Array.from(atob(text), each => each.charCodeAt());
  const read = sample => new TextDecoder(name, {ignoreBOM: true}).decode(bytes(sample));
  return samples.map(sample => encodeURI(read(sample).toWellFormed()));
}"""
MULTIBYTE = ["big5", "euc-jp", "euc-kr", "gb18030", "shift_jis"]
AWKWARD = b"AB09<~\x7f\x80\x81\x84\x87\x8e\x90\xa0\xa1\xa2\xb7\xad\xc6\xe0\xe3\xfc\xfd\xfe\xff"
JIS = [b"\x1b(B", b"\x1b(J", b"\x1b(I", b"\x1b$B", b"\x1b$@", b'$"', b"-!", b"!A", b"$", b"\\~"]
# Chromium misreads these four pairs, each of which is two characters.
COMBINED = {b"\x88b": "Ê̄", b"\x88d": "Ê̌", b"\x88\xa3": "ê̄", b"\x88\xa5": "ê̌"}


def decoded(name, data):
    return make_decoder(name)(data, True)


def rows(prefixes, last=range(256)):
    """For each prefix, its sequences with each last byte, on lines of their own."""
    sequences = ([bytes([*prefix, byte]) for byte in last] for prefix in prefixes)
    return [b"\n".join(each for each in row if each not in COMBINED) for row in sequences]


def noise(parts):
    rng = random.Random(0)
    return [b"".join(rng.choices(parts, k=rng.randint(1, 10))) for _ in range(500)]


def samples(name):
    if name == "iso-2022-jp":
        lines = rows(product(range(0x21, 0x7F)), range(0x21, 0x7F))
        pairs = [
            b"\x1b$B" + each + b"\x1b(B" for row in lines for each in (row, row.replace(b"\n", b""))
        ]
        return pairs + noise([*JIS, b"\n", b"\x0e", b"\xa4"])
    if name.startswith("utf-16"):
        return noise([b"\0", b"A", b"\xd8", b"\xdc", b"\xff"])
    if name not in MULTIBYTE:
        return [bytes(range(256))]
    found = rows(product(range(0x80, 0x100))) + noise([bytes([byte]) for byte in AWKWARD])
    if name == "euc-jp":
        found += rows(product([0x8F], range(0xA1, 0xFF)), range(0xA1, 0xFF))
    if name == "gb18030":
        digits = range(0x30, 0x3A)
        found += rows(product(b"\x81\x82\x83\x84\x90\xe3", digits, range(0x81, 0xFF)), digits)
    return found


def test_every_character_and_error_is_read_as_in_a_browser(tmp_path):
    names = [name for name in ENCODINGS if name not in ("replacement", "utf-8")]
    cases = {name: samples(name) for name in names}
    jobs = [
        json.dumps([name, [b64encode(each).decode() for each in cases[name]]]) for name in names
    ]
    for name, results in zip(names, in_browser(DECODE, jobs, tmp_path), strict=True):
        for data, result in zip(cases[name], results, strict=True):
            assert decoded(name, data) == unquote(result), (name, data)


@pytest.mark.parametrize(
    ("name", "data", "text"),
    [
        *[("big5", data, text) for data, text in COMBINED.items()],
        ("big5", b"\x87\xa1\x96\x44\xc6\xde", "\U000258de靝〃"),
        ("big5", b"\xa2A\xa1\xfe\xa4\xa2A", "∕／丐A"),
        ("gbk", b"\xa6\xd9\xfe\x59\x800", "︐龴€0"),
        ("gb18030", b"\xa8\xbc\x815\xf47", "ḿ\ue7c7"),
        ("gb18030", b"\x841\xa50<\x810<\x810\x81", "\ufffd<\ufffd0<\ufffd"),
        ("euc-jp", b"~\x8f\xa2\xb7\xa1\xc1", "~～～"),
        ("euc-jp", b"\x8f\xe0<\xa4\xa2\x8f\xa1\x80\x8f<", "\ufffd<あ\ufffd\ufffd<"),
        ("iso-2022-jp", b'\x1b$B$"$\x1b(B</p>', "あ\ufffd</p>"),
        ("iso-2022-jp", b"a\x1b(12\x1b$\xa4\x1b$", "a\ufffd(12\ufffd$\ufffd\ufffd$"),
        ("iso-2022-jp", b"\x1b(J\\\x1b(I1\x1b$B\x1b(B\\", "¥ｱ\ufffd\\"),
    ],
)
def test_what_python_reads_otherwise(name, data, text):
    assert decoded(name, data) == text


@pytest.mark.parametrize("name", [*MULTIBYTE, "iso-2022-jp"])
def test_a_cut_changes_nothing(name):
    parts = [*JIS, b"\x1b"] if name == "iso-2022-jp" else [bytes([b]) for b in AWKWARD + b"\x8f"]
    for data in noise([*parts, b"\x8f\xa2\xb7", b"\xa2A"]):
        decode = make_decoder(name)
        text = "".join(decode(bytes([byte]), False) for byte in data) + decode(b"", True)
        assert text == decoded(name, data), data
