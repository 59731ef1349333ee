"""Forgiving XML."""

from xml.etree import ElementTree

import pytest

import chowder
from chowder import Doctype, Instruction, Schema, Start, Text
from tests.tagsoup.running import command, outline

FEED = """\
<?xml version="1.0"?>
<?xml-stylesheet href="a>b.xsl"?>
<rss xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:atom="http://www.w3.org/2005/Atom">
  <channel><title>Fish &amp; chips &#x1F41F;</title><link>https://example.org/?a=1&amp;b</link>
    <atom:link href='x' atom:Rel="a&#10;b\tc"/><!-- a > b -->
    <item><pubDate>now</pubDate><dc:creator xml:lang="fr">Zoé</dc:creator>
      <description><![CDATA[<p>One &amp; ]] two]]></description><script>a<b/></script>
      <div xmlns="http://www.w3.org/1999/xhtml"><p>x<br/><none xmlns=""/></p></div>
    </item>
  </channel>
</rss>"""


def test_well_formed_xml_comes_through_unchanged():
    for schema in "xml", Schema.named("xml"):
        output = chowder.convert(FEED, "xml", schema=schema)
        assert ElementTree.canonicalize(output, with_comments=True) == ElementTree.canonicalize(
            FEED, with_comments=True
        )


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<a><B/><br>x</a>", "<a><B></B><br>x</br></a>"),
        ("<a><b>x</B>y</c></a>", "<a><b>xy</b></a>"),
        ("<li><li><td>", "<li><li><td></td></li></li>"),
        ("<a B=1 b='2' B=3 c>", "<a B=1 b=2 c=c></a>"),
        ("<a>R&D &lt; 1 < 2 &amp &nbsp;&#150;</a>", "<a>R&D < 1 < 2 &amp &nbsp;\x96</a>"),
        ("<a>\x00\x0b\r\n\r&#13;</a>", "<a>\n\n\r</a>"),
        ("<a><![CDATA[<b>", "<a><b></a>"),
        ("\n<a/>\n<b/>c", "<a></a><b></b>c"),
        ("<a>x</a\n><é/>", "<a>x</a><é></é>"),
    ],
)
def test_forgiveness(markup, expected):
    assert outline(markup, schema="xml") == expected


def test_namespaces():
    markup = "<a xmlns:p='urn:p'><p:b xmlns='http://www.w3.org/2000/svg'><c/></p:b><d/><q:e/></a>"
    starts = [event for event in chowder.stream(markup, schema="xml") if type(event) is Start]
    assert [(start.name, start.namespace) for start in starts] == [
        ("a", ""),
        ("p:b", "urn:p"),
        ("c", "svg"),
        ("d", ""),
        ("q:e", "urn:x-prefix:q"),
    ]


def test_a_long_namespace_is_cut():
    warnings = []
    markup = f"<a xmlns='urn:{'x' * 2000}'/>"
    start, _ = chowder.stream(markup, schema="xml", on_warning=warnings.append)
    assert start.namespace == start.get("xmlns") == "urn:" + "x" * 1020
    assert warnings == ["namespace: a URI was cut to 1,024 characters"]


def test_no_dtd_is_read(tmp_path):
    (tmp_path / "secret").write_text("squid")
    (tmp_path / "a.dtd").write_text("<!ENTITY c 'squid'>")
    dtd, secret = (tmp_path / "a.dtd").as_uri(), (tmp_path / "secret").as_uri()
    markup = f"""<!DOCTYPE a SYSTEM "{dtd}" [ <!ENTITY a SYSTEM "{secret}">
        <!ENTITY b "<i>]>"> %p; ]><?pi  x?><a>&a;&b;&c;</a>"""
    assert list(chowder.stream(markup, schema="xml"))[:4] == [
        Doctype("a", None, dtd),
        Instruction("pi", "x"),
        Start("a", None, ""),
        Text("&a;&b;&c;"),
    ]


@pytest.mark.parametrize("schema", ["xml", Schema.named("xml")])
def test_the_declaration_outranks_a_meta_element(schema):
    markup = "<?xml version='1.0' encoding='koi8-r'?><a><meta charset='utf-8'/>да</a>"
    assert "да" in outline(markup.encode("koi8-r"), schema=schema)


def test_xhtml_files(tmp_path):
    path = tmp_path / "chapter.xhtml"
    path.write_text(
        "<html xmlns='http://www.w3.org/1999/xhtml'><head><title/><script src='a.js'/></head>"
        "<body><p><a id='x'/>Caf&eacute; <![CDATA[open]]></p></body></html>"
    )
    assert command("convert", path, "--to", "text").output.decode() == "Café open\n"
