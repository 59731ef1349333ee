import random

import cmarkgfm
import pytest
import yaml
from cmarkgfm.cmark import Options

import chowder
from chowder._metadata import Metadata
from chowder._metadata.front_matter import front_matter, with_front_matter
from chowder.limits import Limits


def loaded(block):
    opening, *lines, closing, blank = block.splitlines()
    assert (opening, closing, blank) == ("---", "---", "")
    return yaml.safe_load("\n".join(lines))


@pytest.mark.parametrize(
    "title",
    ["no", "null", "~", "1.0", "0x1", "2020-01-02", "a: b", "# c", "- d", "[e]", "{f}", "*g", "&h"]
    + ["!!python/none", "|", "%", "@", "'", '"', "\\", "a\n---\nb: c", " x ", "\x85\u2028", "😀é"],
)
def test_any_title_stays_a_string(title):
    assert loaded(front_matter(Metadata(title=title))) == {"title": title}


def test_any_characters_survive():
    generator = random.Random(3)
    characters = [*map(chr, range(0x100)), *"\u2028\u2029\ufeff\ufffe\uffff\ud800😀"]
    for _ in range(200):
        title = "".join(generator.choices(characters, k=12))
        assert loaded(front_matter(Metadata(title=title))) == {"title": title}


def test_only_declared_fields_appear():
    metadata = Metadata(language="no", title="Å [1]", links=[{}])
    assert front_matter(metadata) == '---\ntitle: "Å [1]"\nlanguage: "no"\n---\n\n'
    assert front_matter(Metadata()) == ""


def test_it_is_harmless_when_read_as_markdown():
    title = "<img src=x onerror=y> ![a](b) <javascript:c>"
    block = front_matter(Metadata(title=title))
    html = cmarkgfm.markdown_to_html(block, options=Options.CMARK_OPT_UNSAFE)
    assert "<img" not in html
    assert "<a" not in html
    assert loaded(block) == {"title": title}


def test_pieces_wait_for_the_end_of_the_page_or_of_the_window():
    def written(limits):
        metadata = Metadata(title="early")

        def pieces():
            yield from ["one ", "two ", "three"]
            metadata.title = "late"

        return "".join(with_front_matter(pieces(), metadata, limits))

    assert written(Limits()) == '---\ntitle: "late"\n---\n\none two three'
    assert written(Limits(window_bytes=5)) == '---\ntitle: "early"\n---\n\none two three'


def test_the_text_is_never_taken_for_front_matter():
    pieces = ["-", "--\nlayout: theirs\n---\n"]
    assert "".join(with_front_matter(pieces, Metadata())) == "---\n---\n\n" + "".join(pieces)
    assert "".join(with_front_matter(["text"], Metadata())) == "text"


def test_convert_puts_it_on_top():
    page = "<title>1</title><p>Text<meta name=author content=Late>"
    expected = '---\ntitle: "1"\nauthor: "Late"\n---\n\n' + chowder.convert(page)
    assert chowder.convert(page, front_matter=True) == expected
