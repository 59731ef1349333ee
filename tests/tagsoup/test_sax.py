import io
import xml.sax
from random import Random
from xml.dom import minidom, pulldom
from xml.etree import ElementTree
from xml.sax import SAXNotRecognizedException, SAXNotSupportedException, SAXParseException
from xml.sax.saxutils import XMLFilterBase, XMLGenerator
from xml.sax.xmlreader import IncrementalParser, InputSource

import lxml.etree
import lxml.sax
import pytest

import chowder
from chowder.sax import Reader
from chowder.tagsoup import PyxScanner
from chowder.writers._markup.dialect import Dialect
from chowder.writers._markup.xml import xml_in_dialect
from tests.shared import pages
from tests.tagsoup.running import command
from tests.tagsoup.soup import noise, soup

XHTML = "http://www.w3.org/1999/xhtml"
TAGSOUP = "http://www.ccil.org/~cowan/tagsoup/"


class Recorder(xml.sax.ContentHandler):
    """It takes the calls of every kind of handler."""

    def __init__(self):
        self.calls = []

    def named(self, name):
        return [call[1:] for call in self.calls if call[0] == name]

    def outline(self):
        spellings = {
            "startElementNS": lambda _, name, attrs: f"<{' '.join([name, *attrs.getQNames()])}>",
            "endElementNS": lambda _, name: f"</{name}>",
            "characters": str,
            "ignorableWhitespace": lambda text: f"[{text}]",
        }
        return "".join(spellings[name](*args) for name, *args in self.calls if name in spellings)


def _recording(name):
    return lambda self, *args: self.calls.append((name, *args))


for _name in [
    *vars(xml.sax.ContentHandler),
    *vars(xml.sax.handler.LexicalHandler),
    *vars(xml.sax.ErrorHandler),
]:
    if not _name.startswith("_"):
        setattr(Recorder, _name, _recording(_name))


def make_reader(schema="tagsoup", **features):
    reader = xml.sax.make_parser(["chowder.sax"])
    reader.setProperty("schema", schema)
    for name, state in features.items():
        reader.setFeature(name.replace("_", "-"), state)
    return reader


def record(markup, reader=None):
    reader, recorder = reader or make_reader(), Recorder()
    reader.setContentHandler(recorder)
    reader.setProperty(xml.sax.handler.property_lexical_handler, recorder)
    reader.parse(io.BytesIO(markup if isinstance(markup, bytes) else markup.encode()))
    return recorder


def test_order_of_calls():
    reader = make_reader()
    assert isinstance(reader, IncrementalParser)
    calls = record("<!DOCTYPE html><!--c--><?pi data?><html><o:p>x", reader).calls
    assert [call[:3] for call in calls] == [
        ("setDocumentLocator", reader),
        ("startDocument",),
        ("startPrefixMapping", "html", XHTML),
        ("startDTD", "html", None),
        ("endDTD",),
        ("comment", "c"),
        ("processingInstruction", "pi", "data"),
        ("startPrefixMapping", None, XHTML),
        ("startElementNS", (XHTML, "html"), "html"),
        ("startPrefixMapping", "o", "urn:x-prefix:o"),
        ("startElementNS", ("urn:x-prefix:o", "p"), "o:p"),
        ("characters", "x"),
        ("endElementNS", ("urn:x-prefix:o", "p"), "o:p"),
        ("endPrefixMapping", "o"),
        ("endElementNS", (XHTML, "html"), "html"),
        ("endPrefixMapping", None),
        ("endPrefixMapping", "html"),
        ("endDocument",),
    ]


@pytest.mark.parametrize(
    ("name", "default", "markup", "changed"),
    [
        ("ignore-bogons", False, "<p><foo>x", "<p>x</p>"),
        ("bogons-empty", False, "<p><foo>x", "<p><foo></foo>x</p>"),
        ("root-bogons", True, "<foo>", "<html><foo></foo></html>"),
        ("default-attributes", True, "<br>", "<br></br>"),
        ("translate-colons", False, "<p a:b>", "<p a_b>"),
        ("restart-elements", True, "<p><b>x<p>y", "<p>y</p>"),
        ("ignorable-whitespace", False, "<ul> <li>", "<ul>[ ]<li>"),
        ("cdata-elements", True, "<script><b>", "<b></b>"),
    ],
)
@pytest.mark.parametrize("base", ["", TAGSOUP + "features/"])
def test_tagsoups_features(base, name, default, markup, changed):
    reader = make_reader()
    assert reader.getFeature(base + name) is default
    assert changed not in record(markup, reader).outline()
    reader.setFeature(base + name, not default)
    assert reader.getFeature(name) is not default
    assert changed in record(markup, reader).outline()


def test_standard_features():
    reader = make_reader()
    for name in xml.sax.handler.all_features:
        reader.setFeature(name, reader.getFeature(name))
    with pytest.raises(SAXNotSupportedException, match="reads no DTD"):
        reader.setFeature(xml.sax.handler.feature_external_ges, True)
    with pytest.raises(SAXNotRecognizedException):
        reader.getFeature(TAGSOUP + "features/namespaces")
    with pytest.raises(SAXNotRecognizedException):
        reader.setProperty("nothing", 1)
    assert record("<p>", make_reader(namespace_prefixes=True)).outline().startswith("<html xmlns>")
    plain = record("<o:p id=a>", make_reader(namespaces=False))
    assert not plain.named("startElementNS") + plain.named("startPrefixMapping")
    assert plain.named("endElement") == [("o:p",)]


def test_a_handler_without_namespaces_gets_its_calls():
    class Links(xml.sax.ContentHandler):
        def startElement(self, name, attrs):
            found.append((name, attrs.get("href")))

    found, reader = [], make_reader()
    reader.setContentHandler(Links())
    reader.parse(io.StringIO("<a href=x>"))
    assert found == [("html", None), ("body", None), ("a", "x")]


def test_attributes():
    attrs = record("<a id=' i ' xml:lang=en o:k=v>").named("startElementNS")[-1][2]
    assert dict(attrs) == {
        (None, "shape"): "rect",
        (None, "id"): "i",
        ("http://www.w3.org/XML/1998/namespace", "lang"): "en",
        ("urn:x-prefix:o", "k"): "v",
    }
    assert [attrs.getType((None, name)) for name in ("id", "shape")] == ["ID", "CDATA"]
    assert attrs.getValueByQName("o:k") == "v"
    assert attrs.copy().getType((None, "id")) == "ID"


@pytest.mark.parametrize(
    ("schema", "outline"),
    [
        ("html", "<html><head></head><body><li>x</li></body></html>"),
        ("tagsoup", "<html><body><ul><li></li></ul>x</body></html>"),
        ("xml", "<Li>x</Li>"),
        (chowder.Schema(), "<Li>x</Li>"),
    ],
)
def test_schema_property(schema, outline):
    reader = make_reader()
    reader.setProperty(TAGSOUP + "properties/schema", schema)
    assert record("<Li/>x", reader).outline() == outline


def test_scanner_property():
    reader = make_reader()
    reader.setProperty(TAGSOUP + "properties/scanner", PyxScanner)
    assert record("(p\n-x\n", reader).outline() == "<html><body><p>x</p></body></html>"


def test_auto_detector_property():
    reader, samples = make_reader(), []
    reader.setProperty("auto-detector", lambda sample: samples.append(sample) or "koi8-r")
    assert record(b"<p>\xc1", reader).named("characters") == [("а",)]
    assert samples == [b"<p>\xc1"]


def test_settings_that_cannot_work():
    with pytest.raises(SAXNotSupportedException, match="unknown schema"):
        make_reader("sgml")
    for schema in "html", "xml":
        with pytest.raises(SAXNotSupportedException, match="no meaning"):
            record("<p>", make_reader(schema, ignore_bogons=True))
    reader = make_reader()
    reader.feed("<p>")
    with pytest.raises(SAXNotSupportedException, match="middle of a document"):
        reader.setFeature("namespaces", False)


def test_sources_and_locator(tmp_path):
    class Places(xml.sax.ContentHandler):
        def startElement(self, name, attrs):
            at = self._locator
            places[name] = at.getSystemId(), at.getLineNumber(), at.getColumnNumber()

        def characters(self, text):
            texts.append(text)

    path, places, texts, reader = tmp_path / "a b.html", {}, [], make_reader()
    path.write_bytes(b"<p>\r\n\xc1 <b>")
    source = InputSource(str(path))
    source.setEncoding("koi8-r")
    reader.setContentHandler(Places())
    for each in path, str(path), InputSource(path.as_uri()), source:
        reader.parse(each)
        assert places.pop("b")[1:] == (2, 3)
    assert places["p"] == (str(path), 1, 1)
    assert texts[-1] == "\nа "
    with pytest.raises(SAXNotSupportedException, match="does not fetch"):
        reader.parse("https://example.invalid/")


def test_feeding_is_incremental_and_the_reader_reusable():
    reader, recorder = make_reader(), Recorder()
    reader.setContentHandler(recorder)
    for _ in range(2):
        recorder.calls.clear()
        reader.feed(b"<p>one<")
        assert recorder.outline() == "<html><body><p>one"
        reader.feed(b"p>two")
        reader.close()
        assert recorder.outline() == "<html><body><p>one</p><p>two</p></body></html>"


def test_the_reader_survives_a_handler_that_raises():
    class Stopping(xml.sax.ContentHandler):
        def characters(self, text):
            raise KeyError(text)

    reader = make_reader()
    reader.setContentHandler(Stopping())
    with pytest.raises(KeyError):
        reader.parse(io.StringIO("<b>x<i>"))
    assert record("y", reader).outline() == "<html><body>y</body></html>"


def test_limits_go_to_the_error_handler():
    reader, errors = Reader(limits=chowder.Limits(size=50, depth=8)), Recorder()
    with pytest.raises(SAXParseException, match="size limit"):
        record(f"<p title={'x' * 99}>", reader)
    reader.setErrorHandler(errors)
    record("<div>" * 20, reader)
    record(b"%PDF-1.7\n", reader)
    assert [call[0] for call in errors.calls] == ["warning", "fatalError"]


def by_minidom(page, reader):
    return minidom.parse(io.BytesIO(page), reader).documentElement.toxml()


def by_pulldom(page, reader):
    events = pulldom.parse(io.BytesIO(page), reader)
    root = next(node for kind, node in events if kind == pulldom.START_ELEMENT)
    events.expandNode(root)
    return root.toxml()


def by_generator(page, reader):
    output = io.StringIO()
    reader.setContentHandler(XMLGenerator(output, "utf-8"))
    reader.parse(io.BytesIO(page))
    return output.getvalue()


def by_filter(page, reader):
    return by_generator(page, XMLFilterBase(reader))


def by_lxml(page, reader):
    builder = lxml.sax.ElementTreeContentHandler()
    reader.setContentHandler(builder)
    reader.parse(io.BytesIO(page))
    return lxml.etree.tostring(builder.etree.getroot(), encoding="unicode")


def summary(root):
    """Some of the tools write white space in such a way that it does not come back the same."""
    elements = [each for each in root.iter() if isinstance(each.tag, str)]
    attributes = [{k: v.split() for k, v in each.items()} for each in elements]
    return (
        [(each.tag, len(each)) for each in elements],
        attributes,
        "".join(root.itertext()).split(),
    )


def check_tool(tool, page, schema):
    if schema == "tagsoup":
        written = command("tagsoup", stdin=page).output
    else:
        written = "".join(xml_in_dialect(chowder.stream(page, schema=schema), Dialect()))
    expected = summary(ElementTree.fromstring(written))
    assert summary(ElementTree.fromstring(tool(page, make_reader(schema)))) == expected, page[:300]


TOOLS = [by_minidom, by_pulldom, by_generator, by_filter, by_lxml]


@pytest.mark.parametrize("schema", ["tagsoup", "html"])
@pytest.mark.parametrize("tool", TOOLS)
def test_tools_on_real_pages(tool, schema):
    for page in list(pages("articles").values())[TOOLS.index(tool) :: 90]:
        check_tool(tool, page, schema)


@pytest.mark.parametrize("schema", ["tagsoup", "html"])
@pytest.mark.parametrize("tool", TOOLS)
def test_tools_on_soup(tool, schema):
    random = Random(0)
    for _ in range(30):
        for markup in soup(random), noise(random):
            # XMLGenerator does not escape the URI of a namespace.
            markup = markup.replace("&", "") if "xmlns" in markup else markup
            check_tool(tool, f"\ufeff{markup}".encode(), schema)


@pytest.mark.parametrize("tool", TOOLS)
def test_tools_on_xml(tool):
    feed = b"""<?xml version="1.0"?><!--c--><feed xmlns="urn:a" xmlns:m="urn:m"><m:Item m:k="1"/>
        <plain xmlns=""><m:a xmlns:m="urn:other"/>x</plain><same:a xmlns:same="urn:a"/><open>end"""
    check_tool(tool, feed, "xml")
    random = Random(0)
    for _ in range(100):
        markup = "\ufeff" + noise(random).replace("&", "")
        ElementTree.fromstring(tool(markup.encode(), make_reader("xml")))


def test_minidom_gets_what_comes_at_the_end_of_input():
    document = minidom.parseString("<table><td>last", make_reader("html"))
    assert document.getElementsByTagName("td")[0].firstChild.data == "last"
