import pytest

from chowder import extract_metadata


def items(page):
    return extract_metadata(page, base_url="https://example.com/").microdata


def of(**properties):
    return {"properties": properties}


@pytest.mark.parametrize(
    ("markup", "value"),
    [
        ("<meta itemprop=p content=' c '>", " c "),
        ("<meta itemprop=p>", ""),
        ("<img itemprop=p src=' i '>", "https://example.com/i"),
        ("<a itemprop=p href=h content=c>t</a>", "https://example.com/h"),
        ("<a itemprop=p>t</a>", ""),
        ("<object itemprop=p data=d></object>", "https://example.com/d"),
        ("<meter itemprop=p value=3>t</meter>", "3"),
        ("<time itemprop=p datetime=2020>t</time>", "2020"),
        ("<time itemprop=p>2020</time>", "2020"),
        ("<b ITEMPROP=p content=c>t</b>", "c"),
        ("<title itemprop=p> t </title>", "t"),
        ("<b itemprop=p> a<i>b</i>\n c<style>s</style><!--c--></b>", "ab c"),
        ("<div itemprop=p><p>a<br>b<p>c<table><td>d<td>e</table></div>", "a\nb\n\nc\n\nd e"),
        ("<b itemprop=p>a<template><p itemprop=p>no</template>b</b>", "ab"),
    ],
)
def test_values(markup, value):
    assert items(f"<!doctype html><div itemscope>{markup}</div>") == [of(p=[value])]


def test_types_ids_and_names():
    page = "<p itemscope itemtype='t:a\nt:b' itemid=me><b itemprop='x y x'>v</b>"
    assert items(page) == [
        {"type": ["t:a", "t:b"], "id": "https://example.com/me", **of(x=["v"], y=["v"])}
    ]


def test_properties_nest_but_items_keep_their_own():
    page = (
        "<div itemscope><p itemprop=a>1<b itemprop=b>2</b><i itemscope><u itemprop=c>3</u></i>"
        "<s itemprop=d itemscope><u itemprop=e>4</u></s>5</p></div>"
    )
    assert items(page) == [of(a=["12345"], b=["2"], d=[of(e=["4"])]), of(c=["3"])]


def test_an_item_without_properties_keeps_its_text():
    assert items("<p itemscope> Ann </p><p itemscope></p>") == [{**of(), "value": "Ann"}, of()]


def test_the_properties_of_an_inner_item_are_not_the_outer_ones():
    page = "<div itemscope>a<p itemscope><b itemprop=p>b</b></p></div>"
    assert items(page) == [{**of(), "value": "a\n\nb"}, of(p=["b"])]


def test_an_item_with_an_itemprop_and_no_parent_is_kept():
    page = "<b itemprop=stray>s</b><p itemprop=main itemscope><b itemprop=a>1</b>"
    assert items(page) == [of(a=["1"])]


def test_itemref_gives_tree_order_and_each_element_once():
    page = (
        "<div id=x><p id=y itemprop=a>1</p></div>"
        "<div itemscope itemref='z y x own missing'><p id=own itemprop=a>2</div>"
        "<p id=z itemprop=a>3<p id=z itemprop=a>no"
    )
    assert items(page) == [of(a=["1", "2", "3"])]


@pytest.mark.parametrize("outer", ["", "itemprop=stray"])
def test_a_borrowed_item_is_not_also_at_the_top(outer):
    page = f"<p id=x itemprop=a itemscope><b itemprop=b>1</b><p {outer} itemscope itemref=x>"
    assert items(page) == [of(a=[of(b=["1"])])]


def test_items_may_share_an_item():
    page = "<p itemscope itemref=x>" * 2 + "<p id=x itemprop=a itemscope><b itemprop=b>1</b>"
    assert items(page) == [of(a=[of(b=["1"])])] * 2


def test_cycles():
    assert items("<p id=a itemprop=p itemscope itemref=a>") == [of()]
    page = "<p id=a itemprop=p itemscope itemref=b><p id=b itemprop=q itemscope itemref=a>"
    assert items(page) == [of(q=[of(p=["ERROR"])])]
