import pytest

from chowder import extract_metadata

XSD = "http://www.w3.org/2001/XMLSchema#"


def statements(page):
    """Each as "subject name value", with resources in angle brackets."""
    found = set()
    for node in extract_metadata(page, base_url="x:/page#part").rdfa:
        for name, values in node.items():
            for value in () if name == "@id" or name.endswith("usesVocabulary") else values:
                if isinstance(value, dict) and "@id" in value:
                    value = f"<{value['@id']}>"
                elif isinstance(value, dict):
                    value = " ".join(value.values())
                found.add(f"{node['@id']} {name} {value}")
    return found


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p property=name>no vocabulary<a rel=nofollow href=a></a>", []),
        ("<p about=a property='w:p w:q' content=c>t", ["x:/a w:p c", "x:/a w:q c"]),
        ("<p vocab=w: typeof='A B'>", ["_:b1 @type w:A", "_:b1 @type w:B"]),
        ("<div vocab=w:><p vocab='' property=p>t", []),
        (
            "<p vocab=w: property=p typeof=T><b property=q>t</b>",
            ["x:/page w:p <_:b1>", "_:b1 @type w:T", "_:b1 w:q t"],
        ),
        ("<a about=a rel=w:p rev=w:q href=b>t</a>", ["x:/a w:p <x:/b>", "x:/b w:q <x:/a>"]),
        ("<a rel=w:p property=w:q href=b>t</a>", ["x:/page w:p <x:/b>", "x:/page w:q t"]),
        ("<a rel=nofollow property=w:q href=b>t</a>", ["x:/page w:q <x:/b>"]),
        ("<a href=b><b property=w:p>t</b></a>", ["x:/b w:p t"]),
        (
            "<ul rel=w:p><li><a href=a></a><li><img src=b><li about=c></ul><a href=no></a>",
            ["x:/page w:p <x:/a>", "x:/page w:p <x:/b>", "x:/page w:p <x:/c>"],
        ),
        ("<p rel=w:p><b property=w:q>t</b>", ["x:/page w:p <_:b1>", "_:b1 w:q t"]),
        ("<a rel=w:p typeof=w:T href=b></a>", ["x:/page w:p <x:/b>", "x:/b @type w:T"]),
        (
            "<a rel='noopener License' href=l></a>",
            ["x:/page http://www.w3.org/1999/xhtml/vocab#license <x:/l>"],
        ),
        (
            "<div prefix='A: one: b: two:'><p xmlns:a=three: property=a:p>1</p>"
            "<p about=[b:s] property=a:p>2</div><p property=a:p>3",
            ["x:/page three:p 1", "two:s one:p 2", "x:/page a:p 3"],
        ),
        ("<p about=_:b1 property=w:p typeof=w:T>t", ["_:nb1 w:p t", "_:nb1 @type w:T"]),
        ("<body typeof=w:T>", ["x:/page @type w:T"]),
        ("<p property=schema:name>t", ["x:/page http://schema.org/name t"]),
        ("<p property=w:p datatype=xsd:int>1", [f"x:/page w:p {XSD}int 1"]),
        ("<time property=w:p datetime=2020-01-02>t", [f"x:/page w:p {XSD}date 2020-01-02"]),
        ("<time property=w:p>today", ["x:/page w:p today"]),
        ("<p prefix='a: @' property='a:id a:type'>t", []),
    ],
)
def test_statements(page, expected):
    assert statements(page) == set(expected)


def test_a_statement_is_made_once():
    page = "<meta property=og:title content=t>" * 2
    assert extract_metadata(page).rdfa == [{"@id": "", "http://ogp.me/ns#title": [{"@value": "t"}]}]
