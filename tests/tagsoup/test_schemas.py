"""Schemas of the user's own, and the built-in ones through each entry point."""

import pickle

import pytest

import chowder
from chowder import Schema, Start, Text
from chowder.tagsoup import Attribute, Element
from tests.tagsoup.running import command, outline

NOTES = Schema(
    elements={
        "Notes": Element(contains="note", member_of="root"),
        "note": Element(
            contains="text span",
            member_of="note",
            parent="Notes",
            attributes={"rank": Attribute("NMTOKEN", "low"), "key": Attribute("ID")},
        ),
        "em": Element(contains="text span", member_of="span", parent="note", restartable=True),
        "box": Element(contains="text", member_of="span", parent="note", unclosable=True),
        "code": Element(contains="text", member_of="span", parent="note", raw_text=True),
        "stop": Element(member_of="*", parent="note"),
    },
    attributes={"lang": Attribute()},
    entities={"sig": "✓"},
    text_parent="note",
    namespace="urn:notes",
    prefix="n",
)
NOTES_TSSL = """\
<schema xmlns="http://www.ccil.org/~cowan/XML/tagsoup/tssl" ns="urn:notes" prefix="n" name="n">
  <entity name="sig" codepoint="2713"/>
  <group id="note"/><group id="span"/>
  <element name="Notes" type="element"><isRoot/><contains group="note"/>
    <element name="note" type="mixed" text-parent="true">
      <memberOf group="note"/><contains group="span"/>
      <attribute name="rank" type="NMTOKEN" default="low"/><attribute name="key" type="ID"/>
      <element name="em" type="mixed" closeMode="restartable">
        <memberOf group="span"/><contains group="span"/>
      </element>
      <element name="box" type="string" closeMode="unclosable"><memberOf group="span"/></element>
      <element name="code" type="cdata"><memberOf group="span"/></element>
      <element name="stop" type="empty"><memberOfAny/></element>
    </element>
  </element>
  <attribute name="lang"/>
</schema>"""


@pytest.mark.parametrize(
    ("markup", "content"),
    [
        ("&sig;&amp;", "<note rank=low>✓&amp;</note>"),
        ("<NOTE x=1 key=' a ' rank=top>", "<note rank=top key=a x=1></note>"),
        ("<em>a<note>b", "<note rank=low><em>a</em></note><note rank=low><em>b</em></note>"),
        ("<em><box>a</em>b</box>c", "<note rank=low><em><box>ab</box></em>c</note>"),
        ("<code><em>&sig;</code>", "<note rank=low><code><em>&sig;</code></note>"),
        ("<stop>a", "<note rank=low><stop></stop>a</note>"),
    ],
)
def test_rules(markup, content):
    assert outline(markup, schema=NOTES) == f"<Notes>{content}</Notes>"


def test_tssl(tmp_path):
    path = tmp_path / "notes.tssl"
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        path.write_text(NOTES_TSSL, encoding)
        assert Schema.from_tssl(path) == NOTES
    body = '<Notes xmlns="urn:notes"><note rank="low">a</note></Notes>'
    assert body in command("tagsoup", "--schema", path, stdin=b"a").output.decode()
    result = command("convert", "--schema", path, "--to", "xml", "--unsafe", stdin=b"a")
    assert body in result.output.decode()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</schema>", "", "no element found"),
        ("schema", "html", "its root is <html>"),
        ('<group id="span"/>', "", "undeclared group 'span'"),
        ('type="cdata"', 'type="raw"', "not 'raw'"),
        ('type="ID"', 'type="int"', "not 'int'"),
        ('"2713"', '"tick"', "not a code point"),
        ('"2713"', '"D800"', "not a code point"),
        ('<element name="em"', "<element", "has no name"),
        ('name="em"', 'name="box"', "'box' is declared twice"),
    ],
)
def test_bad_tssl(tmp_path, old, new, message):
    path = tmp_path / "bad.tssl"
    path.write_text(NOTES_TSSL.replace(old, new))
    with pytest.raises(ValueError, match=f"bad.tssl .*{message}"):
        Schema.from_tssl(path)
    result = command("tagsoup", "--schema", path)
    assert result.status == 2
    assert message in result.errors


def test_extending_leaves_the_original_alone():
    html = Schema.named("tagsoup")
    section = Element(contains="block inline text", member_of="block", parent="body")
    extended = html.extend(elements={"section": section, "P": html.elements["div"]})
    assert outline("<b><section>x", schema=html) == (
        "<html><body><b><section>x</section></b></body></html>"
    )
    assert outline("<b><section>x", schema=extended) == (
        "<html><body><b></b><section><b>x</b></section></body></html>"
    )
    assert "p" not in extended.elements
    with pytest.raises(TypeError):
        html.elements["section"] = section


def test_schemas_are_values():
    for schema in NOTES, Schema.named("tagsoup"), Schema.named("xhtml"):
        copy = pickle.loads(pickle.dumps(schema))
        assert (copy, hash(copy)) == (schema, hash(schema))
        assert outline("<em>a", schema=copy) == outline("<em>a", schema=schema)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"elements": {"a": Element(parent="b")}}, "parent of 'a' is 'b'"),
        ({"elements": {"a": Element(parent="b"), "b": Element(parent="a")}}, "circle"),
        ({"elements": {"a": Element(contains=map(str, range(61)))}}, "at most 60 groups"),
        ({"elements": {"a b": Element()}}, "'a b' is not an XML name"),
        ({"elements": {"a": Element(), "A": Element()}}, "'A' is declared twice"),
        ({"elements": {"a": {}}}, "must map names to Element"),
        ({"text_parent": "p"}, "text_parent is 'p'"),
        ({"xml": True, "bogons_empty": True}, "no meaning in an XML schema"),
    ],
)
def test_bad_schemas(fields, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Schema(**fields)


def test_unknown_schema(tmp_path):
    with pytest.raises(ValueError, match="html, tagsoup, xml, xhtml"):
        chowder.stream("", schema="sgml")
    with pytest.raises(TypeError, match="from_tssl"):
        chowder.stream("", schema=tmp_path)


def test_fragments():
    assert outline("a<li>b", schema="tagsoup", fragment="div") == "a<ul><li>b</li></ul>"
    assert outline("<li>a<li>b", schema="tagsoup", fragment="ul") == "<li>a</li><li>b</li>"
    assert outline(" <a/>b", schema="xml", fragment="div") == " <a></a>b"


def test_errors_and_positions():
    errors = []
    events = list(chowder.stream("<p><b>\n<p></q>", schema="tagsoup", on_error=errors.append))
    assert [(error.code, error.line, error.column) for error in errors] == [
        ("misnested-tag", 2, 1),
        ("unexpected-end-tag", 2, 4),
    ]
    assert events[3:5] == [Start("b"), Text("\n")]
    with pytest.raises(chowder.ParseError, match="unclosed-element"):
        list(chowder.stream("<a><b></a>", schema="xml", strict=True))


@pytest.mark.parametrize("schema", ["tagsoup", "xhtml"])
def test_filters_and_writers_work_on_it(schema):
    markup = "<h1>Tides</h1><script>hidden()</script><ul><li>Low <b onclick='x'>water</b></li></ul>"
    assert chowder.convert(markup, "text", schema=schema, select="h1") == "Tides\n"
    assert (
        chowder.convert(markup, "html", schema=schema, select="li") == "<li>Low <b>water</b></li>"
    )
    assert chowder.parse(markup, schema=schema).query("ul > li > b")
    result = command("convert", "--schema", schema, stdin=markup.encode())
    assert result.output == b"# Tides\n\n- Low **water**\n"
