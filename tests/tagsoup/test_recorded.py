"""What TagSoup 1.2.1 was recorded to do, and the right result where that was a bug."""

import json
from html.entities import html5
from xml.etree import ElementTree

import pytest

from chowder import Schema
from tests.shared import shared_path
from tests.tagsoup.running import command, tagsoup

DECLARATION = '<?xml version="1.0" standalone="yes"?>\n'
ROOT = '<html xmlns="http://www.w3.org/1999/xhtml">'
ASCII = DECLARATION.replace("standalone", 'encoding="us-ascii" standalone')


def page(body, prolog=DECLARATION, root=ROOT):
    return f"{prolog}{root}<body>{body}</body></html>\n\n"


def html(body, prolog=""):
    return page(body, prolog, "<html>")


FORM = '<form enctype="application/x-www-form-urlencoded" method="get">'
RIGHT_RESULTS = {
    "entities-10": page("a\nb\tcd"),
    "entities-12": page("x &#128512; &#128512; &#120068;"),
    "entities-13": page('<p title="">x</p>'),
    "entities-14": page("a&#65533;b"),
    "entities-15": page("a&#65533;b"),
    "entities-16": page('<p title="a&#8211;b">a&#8211;b</p>'),
    "attributes-14": page('<p><span a="a"></span>x<span b="b"></span>y</p>'),
    "lexing-02": page("a &lt;3 b&gt; c"),
    "lexing-03": page("a &lt;<b>c</b> &lt;&lt;&lt; d"),
    "cdata-02": page("<p>a]]b]c</p>"),
    "cdata-04": page("<p>anever closed</p>"),
    "script-07": page('<p><script>a="&lt;/b c&gt;"</script>z</p>'),
    "script-08": page('<p><script>a="&lt;/";</script></p><p>z</p>'),
    "script-11": page("<p><script>a&lt;</script>b</p>"),
    "html-05": html(f'{FORM}<input checked type="text" name="n" value="v"></form>'),
    "html-06": html("<p>a<wbr>b</p>"),
    "html-07": html('<p xml:lang="en"><o:p xmlns:o="urn:x-prefix:o">x</o:p></p>'),
    "version-01": page("<p>x</p>", DECLARATION.replace("1.0", "1.1")),
    "standalone-01": page("<p>x</p>", DECLARATION.replace("yes", "no")),
    "standalone-02": page("<p>y</p>"),
    "pyx-05": "(html\n(body\n(p\nAtitle a\\nb\n-x\n)p\n)body\n)html\n",
    "pyxin-04": page("<p>a\tb\\c</p>"),
    "pyxin-05": page("<p><?t d?>x</p>"),
    "pyxin-06": page('<p a="1"></p>'),
    "lexical-01": page("<p>x</p>", DECLARATION + "<!DOCTYPE html SYSTEM '\" '>\n"),
    "lexical-09": page("<p>ab</p>"),
    "lexical-11": page("x", DECLARATION + '<!DOCTYPE html PUBLIC "p" "s">\n'),
    "nons-03": html('<p><o:p xmlns:o="urn:x-prefix:o">x</o:p>y</p>', DECLARATION),
    "nodefaults-04": page('<p><b id="k" name="n">a</b></p><p><b>b</b></p>'),
    "emptybogons-03": page("a<p>b</p>", root=ROOT + "<foo></foo>"),
    "ascii-02": page("<p>&#128512;</p>", ASCII),
    "ascii-03": page("<p><cafU0000E9>x</cafU0000E9></p>", ASCII),
    "pair-05": html('<p>&#233;<script>"\\u00e9"</script></p>'),
    "pair-06": html("<p>x</p>", '<!DOCTYPE html SYSTEM "s.dtd">\n'),
}


@pytest.fixture(scope="module")
def cases():
    lines = shared_path("data/tagsoup/cases.jsonl").read_bytes().splitlines()
    return {case["id"]: case for case in map(json.loads, lines)}


@pytest.fixture(scope="module")
def facts():
    return json.loads(shared_path("data/tagsoup/schema-facts.json").read_bytes())


def output_for(case):
    result = command("tagsoup", *case["args"], stdin=case["input"].encode())
    assert (result.status, result.errors) == (0, ""), case["id"]
    return result.output


def test_sound_cases_match_byte_for_byte(cases):
    sound = {name: case for name, case in cases.items() if "jar_bug" not in case}
    assert cases.keys() - sound.keys() == RIGHT_RESULTS.keys()
    assert len(sound) == 196
    for name, case in sound.items():
        assert output_for(case) == case["output"].encode(), name


@pytest.mark.parametrize("name", RIGHT_RESULTS)
def test_a_bug_of_the_jar_is_not_imitated(cases, name):
    output = output_for(cases[name])
    assert output.decode() == RIGHT_RESULTS[name] != cases[name]["output"]
    if output.startswith(b"<?xml"):
        ElementTree.fromstring(output)


def test_elements_are_as_recorded(facts):
    schema = Schema.named("tagsoup")
    assert schema.elements.keys() == facts["elements"].keys()
    every_group = set(facts["groups"]) - {"root"}
    for name, fact in facts["elements"].items():
        element = schema.elements[name]
        flags = {
            "restartable": element.restartable,
            "unclosable": element.unclosable,
            "cdata": element.raw_text,
        }
        attributes = {**element.attributes, **schema.attributes}
        assert {
            "contains": sorted(element.contains),
            "member_of": sorted(every_group if "*" in element.member_of else element.member_of),
            "parent": element.parent,
            "flags": [flag for flag, is_set in flags.items() if is_set],
            "attributes": [[key, each.type, each.default] for key, each in attributes.items()],
        } == fact, name


def test_entities_are_as_recorded(facts):
    recorded = facts["entities"]
    expected = {name[:-1]: text for name, text in html5.items() if name.endswith(";")}
    for name in recorded["missing_from_tagsoup"]:
        del expected[name]
    for changes in recorded["not_in_whatwg"], recorded["different_value"]:
        expected |= {name: chr(code) for name, code in changes.items() if "." not in name}
    assert Schema.named("tagsoup").entities == expected


@pytest.mark.parametrize(
    ("markup", "body"),
    [
        ("x&#65x&#65y", "x&amp;#65xAy"),
        # More bugs of the jar: it loses these tags or this text.
        ("x<br/ >y", 'x<br clear="none"></br>y'),
        ("x<b/c>y", 'x<b c="c">y</b>'),
        ("x<>y<=z", "x&lt;&gt;y&lt;=z"),
        ("x<![>y", "xy"),
        ("x<script/><b>y", "x<script></script><b>y</b>"),
        ("x<script>a</script x>y", "x<script>a</script>y"),
    ],
)
def test_odd_syntax(markup, body):
    assert tagsoup(markup) == page(body)


def test_an_end_tag_that_had_to_wait_outlasts_a_restart():
    assert tagsoup("<b><button><table></b><body><i>x</i>y") == page(
        '<b><button type="submit"><table></table></button></b></body><body><b><i>x</i></b>y'
    )


def test_ignorable_space_before_the_root_stays_well_formed():
    assert tagsoup("\n<!---->\u2003<p>x", "--ignorable") == page("<p>x</p>", DECLARATION + "\n")
