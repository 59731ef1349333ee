"""XML that is converted for a reader, or sanitized."""

import json

import pytest

from chowder import Metadata, convert
from chowder.cli import main

PLAIN = (
    "<html><head><title>T</title><script>s</script></head><body><h1>A</h1><p>b</p></body></html>"
)
PREFIXED = (
    PLAIN.replace("<", "<h:")
    .replace("<h:/", "</h:")
    .replace("<h:html>", '<h:html xmlns:h="http://www.w3.org/1999/xhtml">')
)


@pytest.mark.parametrize("schema", ["xml", "xhtml"])
@pytest.mark.parametrize("page", [PLAIN, PREFIXED])
@pytest.mark.parametrize("to", ["markdown", "text", "html"])
def test_html_is_known_however_it_is_named(page, schema, to):
    metadata = Metadata()
    assert convert(page, to, schema=schema, metadata=metadata) == convert(PLAIN, to)
    assert metadata.title == "T"


def test_prefixed_maths():
    page = '<p><m:math xmlns:m="http://www.w3.org/1998/Math/MathML"><m:mi>x</m:mi></m:math></p>'
    assert convert(page, schema="xhtml") == "$x$\n"


def test_unsanitized_markup_keeps_its_prefixes():
    assert PREFIXED in convert(PREFIXED, "xml", schema="xml")
    assert PREFIXED in convert(PREFIXED, "xml", schema="xhtml", sanitize=False)


def test_the_fields_of_a_feed_stand_apart_but_phrases_do_not():
    feed = "<rss><item><title>A</title><link>b</link><note>c<em>d</em>e</note></item></rss>"
    assert convert(feed, schema="xml") == "A\n\nb\n\ncde\n"
    assert convert(feed, "text", schema="xml", select="item") == "A\nb\ncde\n"


def test_meta_reads_an_xhtml_file_as_xhtml(tmp_path, capsys):
    page = tmp_path / "page.xhtml"
    page.write_text(PREFIXED.replace("<h:head>", "<h:head><script/>"))
    assert main(["meta", str(page)]) == 0
    assert json.loads(capsys.readouterr().out)["title"] == "T"
