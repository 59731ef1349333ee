"""The filters that select, change and tidy, and `checked`."""

import random
import tracemalloc
from collections import deque

import pytest

import chowder
from chowder import Comment, End, Start, Text, filters, writers
from chowder.errors import ChowderError, LimitError
from chowder.limits import Limits
from chowder.tree import Element, TextNode


def through(transform, markup, *args, **options):
    """The filtered markup, which must not depend on where the text is cut."""
    events = list(chowder.stream(markup, fragment="div"))
    cut = [piece for e in events for piece in (map(Text, e.text) if type(e) is Text else [e])]
    whole, in_pieces = (
        "".join(writers.html(filters.checked(transform(stream, *args, **options))))
        for stream in (events, cut)
    )
    assert whole == in_pieces
    return whole


NESTED = "a<b>b<b>c</b></b>d<b>e</b>"


def test_select_drop_unwrap_and_empty():
    assert through(filters.select, NESTED, "b") == "<b>b<b>c</b></b><b>e</b>"
    assert through(filters.select, NESTED, "b", first=True) == "<b>b<b>c</b></b>"
    assert through(filters.select, NESTED, "i", first=True) == ""
    assert through(filters.drop, NESTED, "b") == "ad"
    assert through(filters.unwrap, NESTED, "b") == "abcde"
    assert through(filters.empty, NESTED, "b") == "a<b></b>d<b></b>"


def test_selectors_see_the_input_not_the_output():
    assert through(filters.drop, "<p>a<p>b<p>c", ":first-child") == "<p>b</p><p>c</p>"


def test_rename():
    assert through(filters.rename, NESTED, "b:has(b)", "I") == "a<i>b<b>c</b></i>d<b>e</b>"
    assert through(filters.rename, "<b id=x><b>", "b", "x-y") == '<x-y id="x"><x-y></x-y></x-y>'
    renamed = filters.rename([Start("a", None, ""), End("a", "")], "a", "pubDate")
    assert list(renamed) == [Start("pubDate", None, ""), End("pubDate", "")]


def test_set_attrs():
    link = "<a href=/x rel=me id=a></a>"
    changes = {"rel": "nofollow", "id": None, "title": ""}
    assert (
        through(filters.set_attrs, link, "a", changes)
        == '<a href="/x" rel="nofollow" title=""></a>'
    )
    assert 'title="/x"' in through(filters.set_attrs, link, "a", lambda a: {"title": a.get("href")})
    assert through(filters.set_attrs, "<b></b>", "b", lambda _: None) == "<b></b>"


@pytest.mark.parametrize("names", ["style ON* data-*", "style, on*,data-*", ["style", "on*", "d*"]])
def test_drop_attrs(names):
    markup = "<p style=a onclick=b data-c=c id=d styles=e></p>"
    assert through(filters.drop_attrs, markup, "*", names) == '<p id="d" styles="e"></p>'


def test_drop_attrs_has_no_other_wildcard():
    markup = "<p [src]=a s=b></p>"
    assert through(filters.drop_attrs, markup, "p", "[src] ?") == '<p s="b"></p>'
    assert through(filters.drop_attrs, "<p s=b></p>", "p", []) == '<p s="b"></p>'


def test_attributes_that_ride_on_an_end_are_changed_too():
    events = [Start("body"), End("body", attrs={"onload": "x", "id": "y"})]
    assert list(filters.drop_attrs(events, "*", "on*"))[1].attrs == {"id": "y"}
    assert list(filters.set_attrs(events, "*", {"onload": None}))[1].attrs == {"id": "y"}
    assert list(filters.set_attrs(events, "*", lambda _: {"onload": None}))[1].attrs == {"id": "y"}
    assert list(filters.rename(events, "*", "div"))[1].attrs == events[1].attrs


def test_changed_tags_keep_their_position():
    events = chowder.stream("\n<b>x\n</b>", fragment="div", positions=True)
    start = next(e for e in filters.rename(events, "b", "i") if type(e) is Start)
    assert (start.line, start.column) == (2, 1)


@pytest.mark.parametrize(
    ("callback", "expected"),
    [
        (lambda b: None, "a<b>x</b>"),
        (lambda b: b.append("<y>"), "a<b>x&lt;y&gt;</b>"),
        (lambda b: b.attrs.update(id="1"), 'a<b id="1">x</b>'),
        (Element.remove, "a"),
        (Element.unwrap, "ax"),
        (lambda b: b.after("!"), "a<b>x</b>!"),
        (lambda b: b.replace_with("1", Element("br")), "a1<br>"),
        (lambda b: Element("p", b), "a<p><b>x</b></p>"),
        (lambda b: TextNode(b.text.upper()), "aX"),
    ],
)
def test_edit(callback, expected):
    assert through(filters.edit, "a<b>x</b>", "b", callback) == expected


def test_edit_refuses_a_stray_result():
    with pytest.raises(TypeError, match="None or a node, not str"):
        through(filters.edit, "<b id=x></b>", "b", lambda b: b.attrs.pop("id"))


def test_subtrees_come_one_at_a_time():
    events = iter(list(chowder.stream("<table><tr><td>1<td>2<tr><td>3")))
    row = next(filters.subtrees(events, "tr"))
    assert ([cell.text for cell in row.query("td")], row.parent) == (["1", "2"], None)
    assert next(events) == Start("tr")


def test_the_size_limit_is_for_each_match():
    limits = Limits(size=100)
    assert len(list(filters.subtrees(chowder.stream("<p>word" * 99), "p", limits=limits))) == 99
    with pytest.raises(LimitError, match="a match held as a tree"):
        list(filters.subtrees(chowder.stream("<p>word" * 99), "body", limits=limits))


def link(text, prefix=""):
    return f'<a href="{prefix}{text}">{text}</a>'


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("see https://a.org/x?y=1#z.", f"see {link('https://a.org/x?y=1#z')}."),
        ("HTTP://A.ORG, www.b.org!", f"{link('HTTP://A.ORG')}, {link('www.b.org', 'http://')}!"),
        ("(http://a.org/x_(y))", f"({link('http://a.org/x_(y)')})"),
        ("['http://a.org/?x[]']", f"['{link('http://a.org/?x[]')}']"),
        ("&lt;http://localhost:80/é&gt;", f"&lt;{link('http://localhost:80/é')}&gt;"),
        ("见https://a.cn/x。好", f"见{link('https://a.cn/x')}。好"),
        ("to a.b+c@d-e.org.", f"to {link('a.b+c@d-e.org', 'mailto:')}."),
        ("http://me@a.org/@x.y", link("http://me@a.org/@x.y")),
        ("<b>www.a.org</b>x", f"<b>{link('www.a.org', 'http://')}</b>x"),
    ],
)
def test_linkify(markup, expected):
    assert through(filters.linkify, markup) == expected


@pytest.mark.parametrize(
    "markup",
    [
        "http:// www. www.x awww.a.org xhttp://a.org http://... javascript://a.org/x",
        "@me a@b lodash@4.17.21 git@a.org:x/y ftp://me@a.org icon@2x.",
        '<a href="/"><b>http://a.org</b></a><code>http://a.org</code><pre>a@b.org</pre>',
        "<script>http://a.org</script><textarea>www.a.org</textarea><svg>www.a.org</svg>",
    ],
)
def test_linkify_leaves_alone(markup):
    assert through(filters.linkify, markup) == markup


def test_linkify_without_emails():
    assert through(filters.linkify, "a@b.org", emails=False) == "a@b.org"


@pytest.mark.parametrize("length", [8200, 24_570, 32_765, 70_000])
def test_linkify_passes_over_a_huge_word(length):
    word = f"http://a.org/{'(' * length}http://b.org"
    expected = f"{link('http://c.org')} {word} {link('http://d.org')}"
    assert through(filters.linkify, f"http://c.org {word} http://d.org") == expected


@pytest.mark.parametrize(
    ("markup", "collapsed", "trimmed"),
    [
        (" a \n\t b&nbsp; c\n", " a b&nbsp; c ", "a b&nbsp; c"),
        (
            "<p> a <b> b </b> c </p>\n<p>d",
            "<p> a <b> b </b> c </p> <p>d</p>",
            "<p>a <b> b </b> c</p><p>d</p>",
        ),
        ("a  <br>  b <img> c", "a <br> b <img> c", "a<br>b <img> c"),
        ("a <!--x--> b", "a <!--x-->b", "a<!--x--> b"),
        (
            "a  <pre> b  <i>  </i></pre>  c",
            "a <pre> b  <i>  </i></pre> c",
            "a<pre> b  <i>  </i></pre>c",
        ),
        ("<script>a\n\nb</script>", "<script>a\n\nb</script>", "<script>a\n\nb</script>"),
    ],
)
def test_collapse_whitespace(markup, collapsed, trimmed):
    assert through(filters.collapse_whitespace, markup) == collapsed
    assert through(filters.collapse_whitespace, markup, trim=True) == trimmed


@pytest.mark.parametrize("asking", ['style="white-space: pre-wrap"', 'xml:space="preserve"'])
def test_collapse_whitespace_spares_who_asks(asking):
    markup = f"<p {asking}> a  b </p>"
    assert through(filters.collapse_whitespace, markup, trim=True) == markup


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<div><p><b></b></p></div>", ""),
        ("<div><p></p><p>a<i></i></p></div>", "<div><p>a</p></div>"),
        ("a<b> </b>c", "a c"),
        ("a<div><p></p></div><b>c</b>", "a<b>\nc</b>"),
        ("a <p></p>c<p></p><p>d</p>", "a c<p>d</p>"),
        ("<p><!--x--></p>", "<!--x-->"),
        ("<p>&nbsp;</p>", "<p>&nbsp;</p>"),
        ("<p><a><img></a></p><p><br></p>", "<p><a><img></a></p><p><br></p>"),
        ("<b><svg><g></g></svg></b>", "<b><svg><g></g></svg></b>"),
        (
            "<table><tr><td><p></td></tr><tr></table>",
            "<table><tbody><tr><td></td></tr></tbody></table>",
        ),
    ],
)
def test_prune_empty(markup, expected):
    assert through(filters.prune_empty, markup) == expected


def test_prune_empty_removes_only_matches():
    markup = "<p><i></i></p><p><b></b></p>"
    assert through(filters.prune_empty, markup, "p, i") == "<p><b></b></p>"


def test_prune_empty_keeps_an_element_past_the_window():
    warnings = []
    events = [Start("div"), *[Comment("")] * 20, Start("b"), End("b"), End("div")] * 2
    pruned = filters.prune_empty(events, limits=Limits(window=10), on_warning=warnings.append)
    assert list(pruned) == [e for e in events if e not in (Start("b"), End("b"))]
    assert [warning.partition(":")[0] for warning in warnings] == ["window"]


def test_prune_empty_holds_nothing_for_removed_elements():
    events = [Start("div"), *[Start("p"), Start("p"), End("p"), End("p")] * 50, End("div")]
    assert list(filters.prune_empty(events, limits=Limits(window=10))) == []


@pytest.mark.parametrize("seed", range(5))
def test_tidying_twice_changes_nothing_more(seed):
    rng = random.Random(seed)
    pieces = ["<p>", "</p>", "<b>", "</b>", "<div>", "</div>", "<br>", " ", "\n ", "x", "<!---->"]
    for _ in range(60):
        events = list(chowder.stream("".join(rng.choices(pieces, k=14)), fragment="div"))
        for tidy in (filters.prune_empty, lambda e: filters.collapse_whitespace(e, trim=True)):
            once = list(filters.checked(tidy(events)))
            assert "".join(writers.html(tidy(once))) == "".join(writers.html(once))


def test_drop_comments():
    assert through(filters.drop_comments, "a<!--b--><p><!--c-->d") == "a<p>d</p>"


@pytest.mark.parametrize(
    ("call", "error", "said"),
    [
        (lambda: filters.select("<p>", "p"), TypeError, "not markup"),
        (lambda: filters.linkify("<p>"), TypeError, "not markup"),
        (lambda: filters.drop_comments(b"<p>"), TypeError, "not markup"),
        (lambda: filters.collapse_whitespace("<p>"), TypeError, "not markup"),
        (lambda: filters.drop([], None), TypeError, "selector must be a str"),
        (lambda: filters.drop([], "p", limits=5), TypeError, "limits"),
        (lambda: filters.subtrees([], "p["), ValueError, "position 2"),
        (lambda: filters.edit([], "p", None), TypeError, "callback"),
        (lambda: filters.rename([], "p", "a b"), ValueError, "name of an element"),
        (lambda: filters.set_attrs([], "p", "id"), TypeError, "mapping"),
        (lambda: filters.set_attrs([], "p", {"a=": ""}), ValueError, "name of an attribute"),
        (lambda: filters.set_attrs([], "p", {"a": 1}), TypeError, "str or None"),
        (lambda: filters.drop_attrs([], "p", [1]), TypeError, "must be a list of names"),
    ],
)
def test_arguments_are_checked_at_the_call(call, error, said):
    with pytest.raises(error, match=said):
        call()


@pytest.mark.parametrize(
    ("events", "said"),
    [
        ([End("p")], "event 1: End.'p'. came with nothing open"),
        ([Start("p"), End("b")], "Start.'b'. was dropped or renamed, but not its End"),
        ([Start("p"), Start("b"), End("p")], "End.'b'. was dropped or never yielded"),
        ([Start("p"), Start("br"), End("p")], "void element needs its End.'br'."),
        ([Start("g", None, "svg"), End("g")], "namespace 'svg'"),
        ([Start("p")], "ended with <p> still open"),
        (["text"], "wrap text in Text"),
        ([[Text("a")]], "yield from"),
        ([Element("p")], r"node\.events"),
        ([None], "got NoneType"),
    ],
)
def test_checked_names_the_mistake_and_the_filter(events, said):
    def faulty():
        yield from events

    with pytest.raises(ChowderError, match=f"filter 'faulty'.*{said}"):
        list(filters.checked(faulty()))


def test_checked_notices_a_filter_that_does_not_yield():
    with pytest.raises(ChowderError, match="'mine' returned NoneType"):
        filters.checked(None, "mine")


def rows(count):
    yield b"<h1>Report</h1><table>"
    for _ in range(count // 50):
        yield f"<tr class=r><td> a  www.b.org <td><b></b><!--c-->{'d' * 2000}".encode() * 50
    yield b"</table><footer>End</footer>"


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("select", ["h1:has(~ footer), tr:last-child"]),
        ("drop", ["tr:nth-last-child(2), b:empty"]),
        ("unwrap", ["td:has(b)"]),
        ("empty", ["table"]),
        ("rename", ["td", "th"]),
        ("set_attrs", ["tr", {"id": "x"}]),
        ("drop_attrs", ["*", "class"]),
        ("edit", ["tr", Element.clear]),
        ("subtrees", ["tr"]),
        ("linkify", []),
        ("collapse_whitespace", []),
        ("prune_empty", []),
        ("drop_comments", []),
        ("checked", []),
    ],
)
def test_memory_is_flat(name, arguments):
    transform = getattr(filters, name)
    tracemalloc.start()
    try:
        events = chowder.stream(rows(2500), limits=Limits(window=100))
        deque(transform(events, *arguments), maxlen=0)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2_000_000  # Of 5 MB.
