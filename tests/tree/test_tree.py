"""The tree: building, walking, changing and writing."""

import copy
import gc
import pickle
import random
import weakref

import pytest

import chowder
from chowder import Doctype, End, Instruction, Raw, Start, Text, filters, tree
from chowder.errors import ChowderError, LimitError
from chowder.limits import Limits
from chowder.tree import CommentNode, Document, Element, Fragment, Leaf, TextNode

PAGE = "<!doctype html><title>T</title><p id=a>One <b>two</b><!--c--></p><p>Three<br></p>"


@pytest.fixture
def page():
    return chowder.parse(PAGE)


def test_a_document_replays_its_events(page):
    assert isinstance(page, Document)
    assert list(page.events()) == list(chowder.stream(PAGE))
    assert (page.root.name, page.head.text, page.body.text) == ("html", "T", "One twoThree")
    assert page.first_child.event == Doctype("html")


def test_a_fragment():
    fragment = chowder.parse("<td>a<td>b", fragment="tr")
    assert isinstance(fragment, Fragment)
    assert [cell.name for cell in fragment.children] == ["td", "td"]


def test_traversal(page):
    first, second = page.query("p")
    text, bold, comment = first.children
    assert (type(text), type(comment)) == (TextNode, CommentNode)
    assert (first.first_child, first.last_child) == (text, comment)
    assert (bold.previous_sibling, bold.next_sibling, comment.next_sibling) == (text, comment, None)
    assert first.next_sibling is second
    assert list(bold.ancestors()) == [first, page.body, page.root, page]
    assert list(first.descendants()) == [text, bold, bold.first_child, comment]
    assert (first.text, comment.text, page.first_child.text) == ("One two", "c", "")


def test_positions():
    bold = chowder.parse("<p>\n <b class=x>a</b>", positions=True).query_one("b")
    assert (bold.line, bold.column, bold.first_child.column) == (2, 2, 13)


def test_build_joins_text_and_merges_late_attributes():
    end = End("body", attrs={"id": "late", "lang": "en"})
    body = tree.build([Start("body", {"id": "a"}), Text("a"), Text(""), Text("b"), end]).root
    assert [child.text for child in body.children] == ["ab"]
    assert list(body.attrs.items()) == [("id", "a"), ("lang", "en")]
    assert list(body.events())[-1] == End("body")


def test_build_keeps_every_kind_of_event():
    events = [Doctype("html"), Instruction("php", "x"), Raw("<b>"), Text("t")]
    assert list(tree.build(events).events()) == events


@pytest.mark.parametrize("events", [[Start("p")], [End("p")], [Start("p"), End("b")]])
def test_build_refuses_unbalanced_events(events):
    with pytest.raises(ChowderError, match=r"filters\.checked|dropped or renamed"):
        tree.build(events)


def test_a_document_past_the_size_limit_is_refused():
    with pytest.raises(LimitError, match="held as a tree"):
        chowder.parse("<p>word" * 100, limits=Limits(size=500))


def test_a_query_sees_the_context_but_returns_only_descendants():
    document = chowder.parse("<div><ul id=a><li id=b><ul id=c><li id=d></ul></ul></div>")
    outer = document.query_one("ul")
    assert [e.get("id") for e in outer.query("div ul")] == ["c"]
    assert [e.get("id") for e in outer.query(":scope > li")] == ["b"]
    assert document.query(":scope") == [document.root]
    assert outer.matches(":scope")
    assert outer.query_one("p") is None
    assert document.query_one("#d").closest("div > ul") is outer


def test_a_template_is_searched_only_from_itself():
    document = chowder.parse("<p>a<template><b>b</b></template>")
    template = document.query_one("template")
    assert (document.query("b"), document.text) == ([], "a")
    assert (template.query("b"), template.text) == ([template.first_child], "b")
    assert template.first_child.matches("b:only-child")


def test_the_builder():
    items = (Element("li", word) for word in ["a", "<b>"])
    built = Fragment(Element("ul", {"id": "x"}, items), CommentNode("c"), Leaf(Raw("<hr>")))
    assert built.to_html() == '<ul id="x"><li>a</li><li>&lt;b&gt;</li></ul><!--c--><hr>'
    assert Element("g", namespace="svg").namespace == "svg"


def test_names_attributes_and_text_can_be_set(page):
    paragraph = page.query_one("p")
    copied = paragraph.clone()
    paragraph.name = "h1"
    paragraph.attrs["class"] = "x"
    del paragraph.attrs["id"]
    paragraph.first_child.text = "1 "
    assert paragraph.to_html() == '<h1 class="x">1 <b>two</b><!--c--></h1>'
    assert page.query("h1.x") == [paragraph]
    assert paragraph.attrs == {"class": "x"}
    paragraph.attrs, paragraph.text = {"lang": "en"}, "<new>"
    assert paragraph.to_html() == '<h1 lang="en">&lt;new&gt;</h1>'
    assert copied.to_html() == '<p id="a">One <b>two</b><!--c--></p>'


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda a, b, c: a.append(c, "x"), "<a><c></c>x</a><b>t</b>"),
        (lambda a, b, c: b.prepend(Fragment(a, c)), "<b><a></a><c></c>t</b>"),
        (lambda a, b, c: a.before(c), "<c></c><a></a><b>t</b>"),
        (lambda a, b, c: a.after(c, b), "<a></a><c></c><b>t</b>"),
        (lambda a, b, c: b.replace_with(c, "x"), "<a></a><c></c>x"),
        (lambda a, b, c: b.replace_with(c, b, a), "<c></c><b>t</b><a></a>"),
        (lambda a, b, c: b.wrap(c), "<a></a><c><b>t</b></c>"),
        (lambda a, b, c: b.unwrap(), "<a></a>t<c></c>"),
        (lambda a, b, c: b.remove(), "<a></a><c></c>"),
        (lambda a, b, c: b.clear(), "<a></a><b></b><c></c>"),
    ],
)
def test_mutation(change, expected):
    fragment = Fragment(Element("a"), Element("b", "t"), Element("c"))
    assert change(*fragment.children) is None
    assert fragment.to_html() == expected


def test_a_refused_change_changes_nothing(page):
    bold, before = page.query_one("b"), page.clone()
    for change, error in [
        (lambda: bold.append(page.head, bold), ValueError),
        (lambda: bold.append(page.head, page.body), ValueError),
        (lambda: bold.before(page), ValueError),
        (lambda: bold.wrap(page.body), ValueError),
        (lambda: bold.wrap(bold), ValueError),
        (lambda: page.after("x"), ValueError),
        (lambda: bold.append(page.head, None), TypeError),
        (lambda: bold.append(b"x"), TypeError),
        (lambda: bold.attrs.update(id=1), TypeError),
    ]:
        with pytest.raises(error):
            change()
        assert page.equals(before)


@pytest.mark.parametrize("seed", range(10))
def test_links_stay_consistent_under_random_changes(seed):
    rng = random.Random(seed)
    nodes = [Element(f"e{n}") for n in range(12)]
    for _ in range(300):
        node, content = rng.choice(nodes), rng.choices(nodes, k=rng.randrange(3))
        method = rng.choice(["append", "prepend", "before", "after", "replace_with"])
        parent = node if method.endswith("pend") else node.parent
        if parent is None or {parent, *parent.ancestors()} & set(content):
            with pytest.raises(ValueError, match=r"inside itself|no parent"):
                getattr(node, method)(content)
        else:
            getattr(node, method)(content)
            assert all(moved.parent is parent for moved in content)
        for parent in nodes:
            children = parent.children
            assert set(children) == {other for other in nodes if other.parent is parent}
            assert [c.previous_sibling for c in children] + [parent.last_child] == [None, *children]


def test_nodes_can_be_removed_during_a_walk(page):
    for node in page.descendants():
        if isinstance(node, TextNode):
            node.remove()
    assert page.text == ""


@pytest.mark.parametrize(
    "duplicate",
    [lambda n: n.clone(), copy.copy, copy.deepcopy, lambda n: pickle.loads(pickle.dumps(n))],
)
def test_copies_are_equal_and_separate(page, duplicate):
    for node in [page, *page.descendants()]:
        copied = duplicate(node)
        assert (type(copied), copied.parent) == (type(node), None)
        assert copied.equals(node)
        assert copied != node
    duplicate(page).body.clear()
    assert page.equals(chowder.parse(PAGE))


def test_equals():
    assert Element("p", "a", "", "b").equals(Element("p", "ab"))
    assert not Element("p", "a").equals(Element("p", {"id": "x"}, "a"))
    assert not Fragment("a").equals(Fragment("a", Element("b")))
    assert not TextNode("a").equals("a")


def test_a_node_is_a_source(page):
    paragraph = page.query_one("p")
    assert paragraph.to_markdown() == chowder.convert(paragraph)
    assert paragraph.to_markdown().strip() == "One **two**"
    assert paragraph.to_text().strip() == "One two"
    assert page.to_markdown() == chowder.convert(PAGE)
    assert page.to_markdown(drop="b") == chowder.convert(PAGE, drop="b")
    assert tree.build(filters.select(page.events(), "b")).to_html() == "<b>two</b>"


MANY = 20_000


def deep_from_the_top():
    top = node = Element("div")
    for _ in range(MANY):
        node.append(Element("div", "x"))
        node = node.last_child
    return top


def deep_from_the_bottom():
    node = Element("div")
    for _ in range(MANY):
        node = Element("div", "x", node)
    return node


def wide():
    return Element("div", [Element("div", "x") for _ in range(MANY)])


@pytest.mark.parametrize("make", [deep_from_the_top, deep_from_the_bottom, wide])
def test_nothing_recurses_on_a_huge_tree(make):
    top = make()
    assert top.text == "x" * MANY
    assert pickle.loads(pickle.dumps(copy.deepcopy(top))).equals(top)
    assert len(top.query("div div")) == top.to_html().count("<div>") - 1 == MANY
    last = top.query(":last-child")[-1]
    assert last.closest(":root") is top
    with pytest.raises(ValueError, match="inside itself"):
        last.append(top)
    freed = weakref.ref(top)
    del top, last
    gc.collect()
    assert freed() is None


def test_work_on_each_row_does_not_grow_with_the_table():
    rows = [Element("tr", Element("td"), Element("td", Element("a"))) for _ in range(10_000)]
    table = Element("table", rows)
    for row in rows[1:]:
        assert row.query_one("tr:not(:first-child) > td:last-child a") is not None
        assert row.matches(":has(a):nth-child(2)")
        assert table.query_one("td:empty") is rows[0].first_child
        row.remove()
    assert table.children == (rows[0],)
