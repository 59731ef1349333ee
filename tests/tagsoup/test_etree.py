from random import Random
from xml.etree import ElementTree

import lxml.etree
import lxml.html
import pytest

import chowder
from chowder import Comment, End, Instruction, Start, Text
from chowder.etree import from_etree, to_etree, to_lxml
from chowder.filters import checked
from tests.shared import pages
from tests.tagsoup.soup import noise, soup
from tests.tagsoup.test_xml import FEED

builders = pytest.mark.parametrize("build", [to_etree, to_lxml])


def summary(root):
    return [
        (each.tag if isinstance(each.tag, str) else "", each.items(), each.text or "", each.tail)
        for each in root.iter()
    ]


@builders
def test_there_and_back(build):
    markup = "<p id=a>x<!--c-->y<?pi z?><svg><use xlink:href=#b /></svg>"
    root = build(chowder.stream(markup))
    assert root.find(".//{http://www.w3.org/1999/xhtml}p").get("id") == "a"
    assert list(from_etree(root)) == list(chowder.stream(markup))
    assert build(chowder.stream(markup), namespaces=False).find("body/p/svg/use") is not None


@builders
@pytest.mark.parametrize("schema", ["html", "tagsoup", "xml"])
def test_any_input_makes_a_tree_that_survives_the_round_trip(build, schema):
    random = Random(0)
    generated = [make(random) for make in (soup, noise) for _ in range(100)]
    for source in [FEED, *generated]:
        root = build(chowder.stream(source, schema=schema))
        again = build(checked(from_etree(root, namespace="")))
        assert summary(again if again.tag == root.tag else again[0]) == summary(root), source


@builders
def test_real_pages(build):
    for page in list(pages("articles").values())[::40]:
        root = build(chowder.stream(page))
        assert chowder.render(from_etree(root), "text") == chowder.render(
            chowder.stream(page), "text"
        )


@builders
def test_fragments_depth_and_size(build):
    assert build(chowder.stream("a<b>c</b>", fragment="div")).tag == "fragment"
    assert len(list(from_etree(build(chowder.stream("<div>" * 2000))))) == 2 * 2003
    with pytest.raises(chowder.LimitError, match="size limit"):
        build(chowder.stream("<p>" * 99), limits=chowder.Limits(size=99))


def test_trees_from_elsewhere():
    assert list(from_etree(lxml.html.fromstring("<p>a<!--b-->c</p>"))) == [
        *(Start("p"), Text("a"), Comment("b"), Text("c"), End("p"))
    ]
    inner = ElementTree.fromstring("<a><b>x</b>tail</a>")[0]
    assert list(from_etree(inner)) == [Start("b", None, ""), Text("x"), End("b", "")]
    assert next(from_etree(inner, namespace="html")) == Start("b")
    whole = lxml.etree.fromstring(
        "<!DOCTYPE a SYSTEM 's'><!--b--><?c d?><a/><!--e-->"
    ).getroottree()
    assert list(from_etree(whole)) == [
        chowder.Doctype("a", None, "s"),
        *(Comment("b"), Instruction("c", "d"), Start("a", None, ""), End("a", ""), Comment("e")),
    ]
    with pytest.raises(TypeError, match="not str"):
        from_etree("<a/>")
