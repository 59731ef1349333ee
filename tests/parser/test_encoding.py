"""Which encoding a page is read in, and what its bytes become."""

import codecs
import random
import tarfile

import pytest

import chowder
from chowder._parser.encoding.labels import ENCODINGS, LABELS
from tests.shared import shared_path
from tests.soup import cut
from tests.trees import text_of

RUSSIAN = "Съешь же ещё этих мягких французских булок, да выпей чаю. " * 5
JAPANESE = "朝の港はとても静かでした。船は岸壁につながれたままです。" * 5


def read(source, **options):
    events = chowder.stream(source, **options)
    return text_of(events), events.encoding


def bytewise(data):
    return [data[at : at + 1] for at in range(len(data))]


def test_html5lib_encoding_cases():
    count, failures = 0, []
    for path in sorted(shared_path("data/html5lib-tests/encoding").glob("*.dat")):
        for block in path.read_bytes().split(b"#data\n")[1:]:
            data, _, expected = block.rpartition(b"\n#encoding\n")
            expected = expected.split()[0].decode().lower()
            got = read(data)[1]
            # The cases fall back to windows-1252, where chowder takes valid UTF-8 as that.
            is_fallback = (expected, got) == ("windows-1252", "utf-8") and (
                read(data + RUSSIAN.encode("cp1251"))[1] == "windows-1251"
            )
            count += 1
            if (got != expected and not is_fallback) or read(bytewise(data))[1] != got:
                failures.append((data[:200], expected, got))
    assert count > 80
    assert failures == []


def test_html5lib_detection_case():
    page = shared_path("data/html5lib-tests/encoding/chardet/test_big5.txt").read_bytes()
    assert read(page)[1] == "big5"


@pytest.mark.parametrize(
    ("data", "label", "expected"),
    [
        (b"\xef\xbb\xbf<meta charset=koi8-r>\xc3\xa9", "latin1", ("é", "utf-8")),
        (b"<meta charset=koi8-r>\xe9", "latin1", ("é", "windows-1252")),
        (b"<meta charset=koi8-r>\xc3\xa9", None, ("ц╘", "koi8-r")),
        (b"<?xml version='1.0' encoding='iso-8859-7'?>\xe1", None, ("α", "iso-8859-7")),
        (b"<?xml encoding='iso-8859-7'?><meta charset=cp1251>\xe1", None, ("б", "windows-1251")),
        (b"<p>\xe1<meta charset=cp1251>", None, ("б", "windows-1251")),
        (
            b"<script>'<meta charset=koi8-r>'</script><meta charset=l1>\xe9",
            None,
            ("'<meta charset=koi8-r>'é", "windows-1252"),
        ),
        (b"<p>caf\xc3\xa9", None, ("café", "utf-8")),
        (b"<p>\xc3\xa9\xe2\x82", None, ("é\ufffd", "utf-8")),
        (b"<meta charset=utf-16>\xc3\xa9", None, ("é", "utf-8")),
        (b"<meta charset=bogus>\xc3\xa9", None, ("é", "utf-8")),
        (b"<meta charset=utf-8>a\xffb\xed\xa0\x80", None, ("a\ufffdb\ufffd\ufffd\ufffd", "utf-8")),
        (b"<meta charset=latin1>\x80\x81\x97", None, ("€\x81—", "windows-1252")),
        (b"<meta charset=shift_jis>\x87\x40", None, ("①", "shift_jis")),
        (b"<meta charset=shift_jis>\x82<b>x", None, ("\ufffdx", "shift_jis")),
        (b"<meta charset=gb2312>\x81\x40\x80", None, ("丂€", "gbk")),
        (b"<meta charset=euc-kr>\x8c\x63", None, ("똠", "euc-kr")),
        (b"<meta charset=euc-jp>\xad\xa1", None, ("①", "euc-jp")),
        ("<p>é𠮷".encode("utf-16"), None, ("é𠮷", "utf-16le")),
        (codecs.BOM_UTF16_BE + "<p>é".encode("utf-16-be"), None, ("é", "utf-16be")),
        ("<p>é".encode("utf-16-le"), None, ("é", "utf-16le")),
        (b"anything", "iso-2022-kr", ("\ufffd", "replacement")),
    ],
)
def test_the_choice_and_its_text(data, label, expected):
    assert read(data, encoding=label) == expected
    assert read(bytewise(data), encoding=label) == expected


@pytest.mark.parametrize(
    ("text", "codec"),
    [(RUSSIAN, "cp1251"), (RUSSIAN, "koi8-r"), (JAPANESE, "cp932"), (JAPANESE, "euc_jp")],
)
def test_an_undeclared_page_is_guessed_after_a_long_ascii_start(text, codec):
    page = f"<!--{'x' * 100_000}--><p>{text}".encode(codec)
    assert read(page)[0] == text
    assert read(cut(page, 1))[0] == text


def test_a_str_is_already_decoded():
    assert read("\ufeff<meta charset=koi8-r>é\ud800")[0] == "é\ufffd"


def test_the_standard_has_forty_encodings_and_228_labels():
    assert (len(ENCODINGS), len(LABELS)) == (40, 228)


@pytest.mark.parametrize("name", ENCODINGS)
def test_random_bytes_decode_the_same_however_they_are_cut(name):
    for seed in range(20):
        data = b"<plaintext>" + random.Random(seed).randbytes(300)
        assert read(cut(data, seed), encoding=name) == read(data, encoding=name), seed


def test_an_unknown_label_is_refused_by_name():
    with pytest.raises(ValueError, match="unknown encoding 'klingon'"):
        chowder.stream(b"", encoding="klingon")


@pytest.mark.parametrize(
    ("data", "kind"),
    [(b"%PDF-1.7\n%", "PDF"), (b"\x89PNG\r\n\x1a\n", "PNG"), (b"RIFF\0\0\0\0WEBPVP8", "WebP")],
)
def test_known_binary_formats_are_refused(data, kind):
    for source in (data, bytewise(data)):
        with pytest.raises(chowder.BinaryInputError, match=kind):
            read(source)


def test_a_tar_archive_is_refused():
    with pytest.raises(chowder.BinaryInputError, match="tar"):
        read(tarfile.TarInfo("page.html").tobuf())


@pytest.mark.parametrize(
    "text", ["BMW sells cars", "RIFF is a format", "PK", "GIF", "m" * 257 + "ustar"]
)
def test_text_that_starts_like_a_signature_is_read(text):
    assert read(text.encode() + b"\0")[0] == text


def nearly_utf8(seed):
    """Long runs of characters of each size, and perhaps one sequence at the edge of validity."""
    rng = random.Random(seed)
    alphabet = "abc" * rng.choice([1, 30]) + "".join(rng.sample("éÿĀя€\ud7ff\uffff😀\U0010ffff", 2))
    data = "".join(rng.choices(alphabet, k=rng.randint(1, 500))).encode()
    edge = bytes([rng.choice(b"a\x80\xbf\xc0\xc1\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5\xff")])
    edge += bytes(rng.choices(b"\x80\x8f\x90\x9f\xa0\xbf", k=rng.randint(0, 3)))
    at = rng.randint(0, len(data))
    return data if seed % 3 == 0 else data[:at] + edge + data[at:]


def test_utf8_is_read_and_written_as_python_decodes_it():
    for seed in range(6000):
        data = nearly_utf8(seed)
        events = chowder.stream(b"<p>" + data, encoding="utf-8", fragment="div")
        expected = data.decode("utf-8", "replace").replace("\xa0", "&nbsp;")
        assert chowder.render(events, "html") == f"<p>{expected}</p>"


@pytest.mark.parametrize("meta", [b"<META charset=koi8-r>", b"<meta charset=koi8-r>"])
def test_a_meta_element_in_the_body_of_a_long_page_counts(meta):
    page = b"<body><p>" + "чай".encode("koi8-r") + meta + b"x" * 20_000
    assert chowder.stream(page).encoding == "koi8-r"


def test_a_whole_source_is_read_as_its_chunks_are():
    parts = [b"<p>", b"x", b"<MeTa charset=koi8-r>", b"<?xml encoding='gbk'?>", b"\x1b$B0!\x1b(B"]
    parts += ["é".encode(), b"\xe9", b"<script>", b"<meta", b"<body>"]
    rng = random.Random(0)
    for _ in range(500):
        data = b"".join(rng.choices(parts, k=rng.randrange(4)))
        assert read(data) == read(bytewise(data)), data
