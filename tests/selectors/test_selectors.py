"""The selector language, and what matching holds back."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import chowder
from chowder import End, Raw, Start, Text, filters, selectors, tree
from chowder.errors import LimitError, SelectorError
from chowder.limits import Limits

PAGE = """<!doctype html>
<ul id=list>
  <li id=a class="x  y" lang=en-GB title="One two">1</li> <!-- between -->
  <li id=b class=X data-v="">2</li>
  <li id=c class="sm:p-1 é" data-v='a"b'><b id=d></b><i id=e> </i><b id=f><!--c--></b></li>
</ul>
<input id=g type=TEXT>
<svg id=h viewBox="0 0 1 1" type=TEXT><linearGradient id=i /><use id=j xlink:href=#i /></svg>
<template id=k><li id=l></li></template>
<o:p id=1m></o:p>
"""


def ids(markup, selector, **options):
    """The ids of all matches, on which the stream and the tree must agree."""
    marked = filters.set_attrs(chowder.stream(markup, **options), selector, {"hit": ""})
    starts = [e for e in marked if type(e) is Start and e.get("hit") is not None]
    streamed = [start.get("id") for start in starts]
    assert [e.get("id") for e in chowder.parse(markup, **options).query(selector)] == streamed
    return " ".join(filter(None, streamed))


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("LI", "a b c"),
        ("ul > *", "a b c"),
        (".x", "a"),
        (".y.x", "a"),
        ("#b", "b"),
        ("#B", ""),
        (".é", "c"),
        (r".sm\:p-1", "c"),
        (r"#\31 m", "1m"),
        (r"o\:p", "1m"),
        ("[DATA-V]", "b c"),
        ("[data-v='']", "b"),
        (r'[data-v="a\"b"]', "c"),
        ("[title='One \\\ntwo']", "a"),
        ("[title~=two]", "a"),
        ("[title~='One two'], [data-v~=''], [data-v^=''], [data-v$=''], [data-v*='']", ""),
        ("[lang|=en]", "a"),
        ("[lang|=e]", ""),
        ("[title^=On][title$=wo][title*='e t']", "a"),
        ("[title^=one]", ""),
        ("[ title ^= one I ]", "a"),
        ("[type=text]", "g"),
        ("[type=text s]", ""),
        ("[type=text i]", "g h"),
        ("linearGradient", "i"),
        ("lineargradient", "i"),
        ("[viewBox][viewbox]", "h"),
        ("[href]", "j"),
        (r"[xlink\:href]", "j"),
        ("ul b", "d f"),
        ("ul>b", ""),
        ("#a+li", "b"),
        ("#a ~ li", "b c"),
        ("\n#f ,/* why */\t#a , #f ", "a f"),
        ("li/**/.x", "a"),
        ("li:not(.x, :last-child)", "b"),
        (":is(#a, #c):where(li) > b:not(i + b)", "d"),
        ("li:has(i)", "c"),
        ("li:has(+ li > b)", "b"),
        ("li:has(~ li b:empty)", "a b"),
        ("ul :empty", "d f"),
        (":root > body > ul", "list"),
        ("li:nth-child(odd)", "a c"),
        ("li:NTH-CHILD( EVEN )", "b"),
        ("li:nth-child(-n + 2)", "a b"),
        ("li:nth-child(+3n- 1)", "b"),
        ("li:nth-child(n)", "a b c"),
        ("li:nth-child(0)", ""),
        (f"li:nth-child({'9' * 5000})", ""),
        (f"li:nth-child(-n+{'9' * 30})", "a b c"),
        (":nth-child(2 of [data-v])", "c"),
        ("li:nth-last-child(3)", "a"),
        ("#c > :nth-of-type(2)", "f"),
        ("#c > :nth-last-of-type(2)", "d"),
        ("#c > :first-of-type", "d e"),
        ("#c > :last-of-type", "e f"),
        ("#c > :only-of-type", "e"),
        ("ul :only-child", ""),
        ("template li, template:has(li)", ""),
        ("template:empty", "k"),
    ],
    ids=lambda value: value[:40],
)
def test_matches(selector, expected):
    assert ids(PAGE, selector) == expected


@pytest.mark.parametrize(
    ("doctype", "expected"),
    [
        ("", "A"),
        ("<!doctype html>", ""),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 3.2 Final//EN">', "A"),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01//EN">', ""),
    ],
)
def test_classes_and_ids_ignore_case_only_in_quirks_mode(doctype, expected):
    page = f"<!-- first -->{doctype}<p id=A class=Big>"
    assert ids(page, ".big") == ids(page, "#a") == expected
    assert ids(page, "[class=big]") == ""
    assert chowder.parse(page).query_one("p").matches(".big") == bool(expected)


@pytest.mark.parametrize("schema", ["html", "xml"])
@pytest.mark.parametrize(
    "part",
    [".y", "#b", "[LANG]", "[viewBox]", "[href]", "[class]", "li[data-v]", "[title] + li", "b"],
)
def test_a_list_matches_what_its_parts_do(part, schema):
    page = PAGE + "<P id=n LANG='&amp;' Data-V class='&#121;'></P>"
    assert ids(page, f".absent, [absent], {part}", schema=schema) == ids(page, part, schema=schema)


def test_names_outside_html_keep_their_case():
    events = [Start("pubDate", {"isLocal": "1"}, ""), End("pubDate", "")]
    assert list(filters.select(events, "pubDate[isLocal]")) == events
    assert list(filters.select(events, "pubdate, [islocal]")) == []


def test_only_real_content_fills_an_element():
    for content, is_empty in [(Text(""), True), (Raw(""), True), (Raw("x"), False)]:
        events = [Start("p"), content, End("p")]
        assert bool(list(filters.select(events, ":empty"))) == is_empty


@pytest.mark.parametrize(
    ("selector", "position", "said"),
    [
        ("", 0, "expected a selector"),
        ("a,", 2, "expected a selector"),
        ("a > > b", 4, "expected a selector"),
        ("> a", 0, "expected a selector"),
        ("a)", 1, "found '\\)'"),
        ("a.", 2, "class name"),
        ("#1", 1, "an id"),
        (".-", 1, "class name"),
        (".-1", 1, "class name"),
        ("a[", 2, "attribute's name"),
        ("a[b", 3, "found the end"),
        ("a[b!=c]", 3, "one of ="),
        ("a[href=http://x]", 11, "quote"),
        ("a[b='c]", 4, "never closed"),
        ("a /* b", 2, "never closed"),
        ("a\\", 1, "backslash"),
        ("a:hover", 1, "unsupported pseudo-class ':hover'"),
        ("a:frist-child", 1, "did you mean :first-child"),
        ("dc:title", 2, "colon"),
        ("svg|a", 3, "namespaces"),
        ("p::before", 1, "pseudo-elements"),
        (":not", 4, "expected \\("),
        (":not()", 5, "expected a selector"),
        (":is(a", 5, "expected \\)"),
        (":nth-child(x)", 11, "2n\\+1"),
        (":nth-child(2 n)", 13, "expected \\)"),
        (":nth-of-type(1 of a)", 15, "expected \\)"),
        ("[a]b", 3, "found 'b'"),
        (":not(" * 5000, 165, "parentheses"),
        ("a " * 5000, 201, "combinators"),
        ("a," * 50_000 + "a", 65_536, "characters"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_selector_is_refused_when_the_filter_is_called(selector, position, said):
    with pytest.raises(SelectorError, match=said) as raised:
        filters.drop([], selector)
    assert raised.value.position == position


def test_the_largest_selectors_work():
    chain = " > ".join(["div"] * 100)
    assert ids("<div>" * 99 + "<div id=a>", chain) == "a"
    assert ids("<p id=a>", ":not(" * 32 + "p" + ")" * 32) == "a"
    assert ids("<p id=a class=c4999>", ",".join(f"body .c{n}" for n in range(5000))) == "a"


def test_a_selector_is_a_cached_picklable_value():
    selector = selectors.compile("li:has(b)")
    assert selectors.compile("li:has(b)") is selectors.compile(selector) is selector
    assert pickle.loads(pickle.dumps(selector)) == selector
    assert ids(PAGE, selector) == "c"
    with pytest.raises(TypeError, match="must be a str"):
        selectors.compile(["a", "b"])


def test_a_str_subclass_is_a_selector():
    assert ids(PAGE, type("Name", (str,), {})("#a")) == "a"


def test_threads_share_a_selector():
    selector = selectors.compile("li:nth-last-child(odd):has(b) + li")
    pages = [f"<ul>{'<li id=a><b></b>' * count}</ul>" for count in range(0, 900, 30)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda page: ids(page, selector), pages))
    assert found == [ids(page, selector) for page in pages]


def element(name, *content):
    return [Start(name), *(event for part in content for event in part), End(name)]


def greatest_delay(events, selector):
    """The most events that `set_attrs` had read and not yet passed on."""
    read = 0

    def counted():
        nonlocal read
        for event in events:
            read += 1
            yield event

    return max(read - n for n, _ in enumerate(filters.set_attrs(counted(), selector, {}), 1))


@pytest.mark.parametrize(
    ("selector", "delay"),
    [
        ("ul li, li + li, li ~ li > b, :root, :not(:is(b))", 0),
        (":first-child, :nth-child(2n of li), :nth-of-type(3), :first-of-type", 0),
        ("p:has(b), p:last-child", 0),
        (":empty", 1),
        ("ul:has(b)", 2),
        ("li:has(> i)", 4),
        ("li:last-child", 5),
        ("li:nth-last-child(-n+2)", 10),
        ("li:nth-last-child(n+3)", 10),
        ("li:only-of-type", 5),
        ("li:has(+ p)", 5),
        ("li, li:has(p)", 0),
    ],
)
def test_it_waits_no_longer_than_it_must(selector, delay):
    item = element("li", element("b", [Text("x")]))
    assert greatest_delay(element("ul", *[item] * 50), selector) == delay


def test_first_stops_reading_at_the_end_of_the_match():
    events = iter(element("div", element("p"), element("i"), element("p")))
    assert list(filters.select(events, "p", first=True)) == element("p")
    assert next(events) == Start("i")


SMALL = Limits(size=20_000)
PARAGRAPHS = [element("p", [Text("x" * 100)])] * 1000


@pytest.mark.parametrize(
    "selector", ["div:has(footer)", "p:nth-last-child(odd)", "div:has(footer) p", "p:has(~ b)"]
)
@pytest.mark.parametrize("keep_or_remove", [filters.select, filters.drop, filters.unwrap])
def test_looking_ahead_past_the_limit_is_refused(selector, keep_or_remove):
    with pytest.raises(LimitError, match="size") as raised:
        list(keep_or_remove(element("div", *PARAGRAPHS), selector, limits=SMALL))
    assert selector in str(raised.value)


def test_tiny_events_count_for_more_than_their_markup():
    events = [Start("div"), *[Text("x")] * 1000, End("div")]
    with pytest.raises(LimitError):
        list(filters.unwrap(events, "div:has(b)", limits=Limits(size=20_000)))


def test_what_cannot_be_kept_is_not_held():
    events = element("div", element("h1"), *PARAGRAPHS, element("footer"))
    selected = filters.select(events, "h1:has(~ footer), p:has(b)", limits=SMALL)
    assert list(selected) == element("h1")
    events = element("div", element("nav", *PARAGRAPHS))
    assert list(filters.drop(events, "div:has(footer), nav", limits=SMALL)) == element("div")


def test_what_the_matcher_remembers_counts_against_the_limit():
    events = element("div", *(element(f"x-{n}") for n in range(5000)))
    assert list(filters.drop(events, "p:first-of-type", limits=SMALL)) == events
    with pytest.raises(LimitError):
        list(filters.drop(events, ":nth-of-type(2)", limits=SMALL))


# Any of these would take hours if its cost were quadratic, or overflow a stack if it recursed.
MANY = 30_000


@pytest.mark.parametrize(
    ("selector", "deep", "wide"),
    [
        ("p p p p p p b", 1, 0),
        ("p ~ p ~ p ~ p ~ b", 0, 1),
        ("p:has(p p b)", MANY - 2, 0),
        ("p:has(~ p ~ b)", 0, MANY - 1),
        ("p:has(i) p, p:has(~ i) ~ p", 0, 0),
        ("p:nth-last-child(even of :has(~ b))", 0, MANY // 2),
        ("p:last-child:not(:empty) b", 1, 0),
    ],
)
def test_very_deep_and_very_wide_documents(selector, deep, wide):
    nested = [Start("p")] * MANY + element("b") + [End("p")] * MANY
    flat = element("p") * MANY + element("b")
    for events, expected in [(nested, deep), (flat, wide)]:
        assert len(events) - len(list(filters.unwrap(events, selector))) == 2 * expected
        assert len(tree.build(events).query(selector)) == expected
