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
