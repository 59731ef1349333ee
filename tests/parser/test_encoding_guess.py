"""Pages that declare no encoding and are not valid UTF-8."""

import pytest

import chowder

MARKUP = '<script>function track(e) { return window.dataLayer.push(e) }</script><div class="a">\n'


@pytest.mark.parametrize("padding", [0, 50])
@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("It’s a “test” – no more", "cp1252"),
        ("Wait… © 2020\xa0Acme — £5", "cp1252"),
        ("Le cœur a ses raisons “très” étranges à Noël.", "cp1252"),
        ("Café au lait, très bon.", "cp1252"),
        ("naïve résumé", "cp1252"),
        ("¿Dónde está el niño?", "cp1252"),
        ("„Größe“ über 5 °C", "cp1252"),
        ("Příliš žluťoučký kůň úpěl ďábelské ódy.", "cp1250"),
        ("Привет, это тестовая страница о погоде.", "cp1251"),
        ("這是一個中文測試頁面，今天天氣很好。", "big5"),
    ],
)
def test_a_little_prose_among_much_markup(text, codec, padding):
    page = f"{MARKUP * padding}<p>{text}</p>{MARKUP * padding}".encode(codec)
    assert chowder.convert(page, "text") == f"{text}\n"


def test_a_stray_byte_leaves_utf8_as_it_is():
    page = "<p>Привет, мир".encode() + b" \x92 ok"
    assert chowder.convert(page, "text") == "Привет, мир \ufffd ok\n"


def filler(size):
    return b"<style>" + b"p { margin: 0 }\n" * (size // 16) + b"</style>"


def read_whole_and_cut(page):
    text = chowder.convert(page, "text")
    for size in (1000, 16_384, 65_536):
        assert (
            chowder.convert([page[at : at + size] for at in range(0, len(page), size)], "text")
            == text
        )
    return text


@pytest.mark.parametrize("gap", [0, 16_350, 100_000, 524_250, 1_200_000])
@pytest.mark.parametrize("stray", [b"\xa9", b"\xff", b"\xe2\x80", b"\xc3"])
@pytest.mark.parametrize("text", ["It’s", "Müller", "Приливы и отливы", "潮汐", "🌊"])
def test_a_stray_byte_anywhere_in_utf8(text, stray, gap):
    parts = [b"<!-- " + stray + b" -->", filler(gap), f"<p>{text}</p>".encode()]
    for order in (parts, parts[::-1]):
        assert read_whole_and_cut(b"".join(order)) == f"{text}\n"


@pytest.mark.parametrize("gap", [20_000, 600_000])
def test_nor_does_a_lone_sign_decide_for_another_script(gap):
    text = "Съешь же ещё этих мягких французских булок, да выпей чаю."
    page = b"<!-- \xa9 -->" + filler(gap) + f"<p>{text}".encode("cp1251")
    assert read_whole_and_cut(page) == f"{text}\n"


@pytest.mark.parametrize("gap", [0, 20_000, 600_000])
@pytest.mark.parametrize("text", ["„Gruß“", "“THE CAFÉ’S”", "Peña, Björk and Noël’s façade"])
def test_western_text_stays_western(text, gap):
    page = b"<p>\xa9</p>" + filler(gap) + f"<p>{text}</p>".encode("cp1252")
    assert read_whole_and_cut(page) == f"©\n\n{text}\n"


def test_a_long_sample_may_come_a_byte_at_a_time():
    page = b"<!--\xa9-->" + filler(40_000) + "<p>é".encode()
    assert chowder.convert((page[at : at + 1] for at in range(len(page))), "text") == "é\n"
