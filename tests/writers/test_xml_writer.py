import random
from xml.etree import ElementTree

import pytest
from lxml import etree

import chowder
from chowder import Comment, Doctype, End, Instruction, Raw, Start, Text, filters, writers
from chowder.limits import Limits
from chowder.writers._markup.dialect import Dialect
from chowder.writers._markup.xml import xml_in_dialect
from tests.filters.sanitize.markup import element, fragment, odd_events, soup, text_of, to_xml
from tests.shared import pages

XHTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
DECLARATION = '<?xml version="1.0"?>\n'
FEED = (
    '<rss xmlns:dc="urn:dc" version="2.0"><Item dc:id="1" xml:lang="fr"><dc:title>a &amp; b'
    f'</dc:title><link/><div xmlns="{XHTML}"><br/><p></p><none xmlns=""/></div><!--c-->'
    f'<h:p xmlns:h="{XHTML}" xmlns="urn:inner"><q/></h:p></Item><Item/></rss>'
)


def body(events, **options):
    """The output without its declaration, checked by two parsers."""
    output = to_xml(events, **options)
    ElementTree.fromstring(output)
    etree.fromstring(output)
    assert output.startswith(DECLARATION)
    return output[len(DECLARATION) : -1].replace(XHTML, "XHTML").replace(SVG, "SVG")


def test_a_document():
    assert body(chowder.stream("<!DOCTYPE html><!--a--><p id=b>c<br><p></html><!--d-->")) == (
        '<!DOCTYPE html>\n<!--a-->\n<html xmlns="XHTML"><head><meta charset="utf-8"/></head>'
        '<body><p id="b">c<br/></p><p></p></body></html><!--d-->'
    )


def test_elements_and_attributes_are_in_their_namespaces():
    markup = (
        "<html xmlns=wrong xmlns:o=urn:office><o:p v:a=1></o:p>"
        "<svg><a xlink:href=x xml:lang=fr /><desc><b></b></desc></svg><math><mi>"
    )
    found = [(e.tag, *e.attrib) for e in etree.fromstring(to_xml(chowder.stream(markup)))[1].iter()]
    assert found[1:] == [
        ("{urn:office}p", "{urn:x-prefix:v}a"),
        (f"{{{SVG}}}svg",),
        (
            f"{{{SVG}}}a",
            "{http://www.w3.org/1999/xlink}href",
            "{http://www.w3.org/XML/1998/namespace}lang",
        ),
        (f"{{{SVG}}}desc",),
        (f"{{{XHTML}}}b",),
        ("{http://www.w3.org/1998/Math/MathML}math",),
        ("{http://www.w3.org/1998/Math/MathML}mi",),
    ]


def plain(name, *children, **attrs):
    return element(name, *children, attrs=attrs, namespace="")


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        (plain("a", "<&]]>\r\n\f\0\uffff"), "<a>&lt;&amp;]]&gt;&#13;\n \ufffd\ufffd</a>"),
        (plain("a", b='"<\t\n\r'), '<a b="&quot;&lt;&#9;&#10;&#13;"></a>'),
        (
            plain("1é×", **{"@b": "", ":c": ""}),
            '<U000031éU0000D7 U000040b="" U00003Ac=""></U000031éU0000D7>',
        ),
        (plain("a", **{"@": "1", "U000040": "2"}), '<a U000040="1" U000040_="2"></a>'),
        (plain("xmlns:a"), "<xmlnsU00003Aa></xmlnsU00003Aa>"),
        (plain("a", **{"xmlns:b": "", "xmlns:xml": "urn:a"}), "<a></a>"),
        (plain("a", **{"xmlns:b": "c d"}), '<a xmlns:b="c%20d"></a>'),
        (plain("a", **{"xml:id": "1"}), '<a xmlU00003Aid="1"></a>'),
        (
            plain("a", plain("b", **{"xml:id": "c"}), **{"xml:id": "c"}),
            '<a xml:id="c"><b xmlU00003Aid="c"/></a>',
        ),
        (
            plain("a", **{"xmlns:p": "urn:a", "xmlns:q": "urn:a", "p:b": "1", "q:b": "2"}),
            '<a xmlns:p="urn:a" xmlns:q="urn:a" p:b="1" q:b_="2"></a>',
        ),
        (plain("a", [Comment("---\0-")]), "<a><!--- - -\ufffd- --></a>"),
        (plain("a", [Instruction("XML", "?>")]), "<a><?_XML ? >?></a>"),
        (plain("a", [Doctype(), Raw("<b/>")]), "<a><b/></a>"),
        ([Doctype("a", 'p"'), Doctype("b"), *plain("a")], '<!DOCTYPE a PUBLIC "p " "">\n<a></a>'),
        ([Start("html"), End("html", attrs={"late": "1"})], '<html xmlns="XHTML"></html>'),
        ([End("b"), Start("a", None, ""), Start("b", None, "")], "<a><b></b></a>"),
    ],
)
def test_what_xml_forbids_is_respelled(events, expected):
    assert body(events) == expected


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([], "<fragment></fragment>"),
        ([Text(" "), Comment("a"), Text("b")], "<fragment> <!--a-->\nb</fragment>"),
        (element("p", "a"), '<fragment><p xmlns="XHTML">a</p></fragment>'),
        (element("svg", namespace="svg"), '<svg xmlns="SVG"></svg>'),
        (plain("a", "b") + plain("c"), "<fragment><a>b</a><c/></fragment>"),
        ([*plain("a", "b"), Text(" "), Text("c")], "<fragment><a>b</a> c</fragment>"),
        ([Doctype(), Text("a")], "<!DOCTYPE html>\n<fragment>a</fragment>"),
        ([Doctype("p"), *element("p")], '<!DOCTYPE p>\n<p xmlns="XHTML"></p>'),
    ],
)
def test_a_stream_with_no_single_root_is_wrapped(events, expected):
    assert body(events) == expected


def test_root_always_wraps():
    assert body([Doctype(), *element("html")], root="pages") == (
        '<pages><html xmlns="XHTML"></html></pages>'
    )
    assert body([], root="é") == "<é></é>"


def test_content_too_late_for_a_wrapper_goes_into_the_root_with_a_warning():
    warnings = []
    events = plain("a", "x" * 20_000) + plain("b") + plain("c")
    output = body(events, limits=Limits(window_bytes=100), on_warning=warnings.append)
    assert output.endswith("x<b/><c/></a>")
    assert len(warnings) == 1
    assert "root=" in warnings[0]


@pytest.mark.parametrize("first", [element("html")[:1], [], plain("rss")[:1], element("html")])
@pytest.mark.parametrize("unit", [element("p", "kelp"), [Comment("kelp")], [Text(" " * 20)]])
def test_output_comes_before_the_input_ends(first, unit):
    def endless():
        yield from first
        while True:
            yield from unit

    pieces = writers.xml(endless(), limits=Limits(window_bytes=30_000))
    assert len(next(pieces)) + len(next(pieces)) < 100_000


def test_xml_input_round_trips():
    output = to_xml(chowder.stream(FEED, schema="xml"))
    assert output == f"{DECLARATION}{FEED}\n"
    assert to_xml(chowder.stream(output, schema="xml")).strip() == output.strip()


def test_matches_keep_their_namespace_without_the_ancestor_that_declared_it():
    events = filters.select(chowder.stream(FEED, schema="xml"), "Item > *")
    names = [child.tag for child in etree.fromstring(to_xml(events))]
    assert names == ["{urn:dc}title", "link", f"{{{XHTML}}}div", f"{{{XHTML}}}p"]


def as_xml_has_it(text):
    forbidden = dict.fromkeys((*range(32), 65534, 65535, 55296), "�")
    return text.translate(forbidden | {9: "\t", 10: "\n", 12: " ", 13: "\r"})


def assert_faithful(events):
    output = to_xml(events).replace('<meta charset="utf-8"/>', "", 1)
    etree.fromstring(output.encode(), etree.XMLParser(huge_tree=True))
    root = ElementTree.fromstring(output)
    assert "".join(root.itertext()).split() == as_xml_has_it(text_of(events)).split()
    starts = [event for event in events if isinstance(event, Start)]
    elements = list(root.iter())[root.tag == "fragment" :]
    for start, found in zip(starts, elements, strict=True):
        if start.namespace == "html" and ":" not in start.name:
            assert found.tag.startswith(f"{{{XHTML}}}")
        kept = [name for name in start.attrs if name.partition(":")[0] != "xmlns"]
        assert len(found.attrib) == len(kept)


def test_any_events_give_well_formed_xml_that_loses_nothing():
    generator = random.Random(5)
    for _ in range(3000):
        assert_faithful(odd_events(generator))
    for _ in range(300):
        assert_faithful(list(chowder.stream(soup(generator))))
        assert_faithful(list(fragment(soup(generator))))


def test_real_pages_parse_with_lxml_and_keep_their_text():
    for name, page in pages().items():
        events = list(chowder.stream(page))
        root = etree.fromstring(to_xml(events).encode())
        assert root.xpath("string()") == as_xml_has_it(text_of(events)), name


def test_the_tagsoup_dialect():
    events = [
        Doctype(),
        *element("é", element("br", attrs={"xlink:a": "é\n"}), "😀", [Comment("c")]),
    ]
    dialect = Dialect(tagsoup=True, declaration="", ending="\n\n", ascii_only=True)
    assert "".join(xml_in_dialect(events, dialect)) == (
        f'<!DOCTYPE html SYSTEM "">\n<é xmlns="{XHTML}"><br xlink:a="&#233;\n" '
        'xmlns:xlink="urn:x-prefix:xlink"></br>&#128512;<!--c--></é>\n\n'
    )
    bare = dialect._replace(encoding="ascii", namespaces=False, lexical=False, doctype_public="P")
    assert "".join(xml_in_dialect([Doctype(), *element("é", [Comment("c")])], bare)) == (
        '<!DOCTYPE U0000E9 PUBLIC "P" "">\n<U0000E9></U0000E9>\n\n'
    )


def test_the_html_output_method():
    box = element("input", attrs={"checked": "checked", "name": "name"})
    events = element("p", box, element("script", "a<b"), "<")
    dialect = Dialect(tagsoup=True, declaration="", namespaces=False, html_method=True)
    assert "".join(xml_in_dialect(events, dialect)) == (
        '<p><input checked name="name"><script>a<b</script>&lt;</p>\n'
    )


def test_mistakes_are_named():
    for root in ("", "a b", "a:b"):
        with pytest.raises(ValueError, match="root must be an XML name"):
            writers.xml([], root=root)
    with pytest.raises(TypeError, match="expected events, not markup"):
        to_xml("<p>")
