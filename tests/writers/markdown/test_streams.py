"""Events built by hand, `Raw`, options' checks, and what happens at each limit."""

import itertools
import random

import pytest
from selectolax.lexbor import LexborHTMLParser

import chowder
from chowder import End, Limits, Raw, Start, Text
from chowder.writers import djot, markdown
from tests.writers.markdown.reading import render, write


def element(name, *content):
    children = [[Text(each)] if isinstance(each, str) else each for each in content]
    return [Start(name), *itertools.chain(*children), End(name)]


def raw(text):
    return [Raw(text)]


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        (element("b", "a ", raw("<*x*>y")), "**a <*x*>y**"),
        (element("blockquote", element("li", raw("a\n\nb"))), "> - a\n>\n>   b"),
        (element("h1", raw("a\nb")), "# a b"),
        (element("pre", "a", raw("*b")), "```\na*b\n```"),
        (
            element("ol", element("li", "a"), raw("2. b"), element("li", "c")),
            "1. a\n2. b\n3. c",
        ),
        (
            element("ol", element("li", "a"), raw("b"), raw("c"), element("li", "d")),
            "1. a\n\nb\nc\n\n4. d",
        ),
        (
            element("table", element("tr", element("th", raw("a|b\nc")), element("th", "d"))),
            "| a\\|b<br>c | d   |\n| --------- | --- |",
        ),
        (
            element("table", raw("| a | b |"), raw("| c | d |")),
            "| a | b |\n| --- | --- |\n| c | d |",
        ),
        (element("table", raw("a,b"), raw("c,d")), "a,b\nc,d"),
        (element("tr", element("td", "a"), element("td", "b")), "a\n\nb"),
        ([Text("1"), Text("."), Text(" &am"), Text("p;\0\ud800")], "1\\. \\&amp; \ufffd"),
        ([End("li"), End("b"), Start("ul"), Start("li"), Start("i"), Text("a")], "- *a*"),
    ],
)
def test_events_built_by_hand(events, expected):
    assert "".join(markdown(events)) == expected + "\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bullet": "x"}, "bullet must be one of '-', '\\*', '\\+', not 'x'"),
        ({"wrap": 0}, "wrap must be a number of columns"),
        ({"autolinks": "no"}, "autolinks must be True or False"),
        ({"code_language": "a b"}, "code_language must be one word"),
        ({"keep_tags": [1]}, "keep_tags must be names"),
        ({"keep_tags": "u", "raw_html": False}, "cannot go with raw_html"),
    ],
)
def test_options_are_checked_at_the_call(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        markdown((), **options)


def test_only_events_are_taken():
    with pytest.raises(TypeError, match="got str, not an event"):
        list(markdown(["a"]))


@pytest.mark.parametrize(
    ("opening", "unit"),
    [
        ([], element("p", "word")),
        ([Start("p"), Start("b")], [Text("word ")]),
        ([Start("p")], [Text("日本")]),
        ([Start("p")], [*element("a", "word"), *element("br")]),
        ([Start("pre")], [Text("word\n")]),
        ([Start("ol")], element("li", "word")),
        ([Start("table")], element("tr", element("td", "a"), element("td", "b"))),
        ([Start("table"), Start("tr"), Start("td")], element("p", "word")),
    ],
)
def test_output_comes_before_the_input_ends(opening, unit):
    events = itertools.chain(opening, itertools.islice(itertools.cycle(unit), 100_000))
    next(markdown(events, limits=Limits(window=100, window_bytes=1000)))
    assert next(events, None) is not None


def written_with_warnings(html, **options):
    warnings = []
    output = write(html, on_warning=warnings.append, **options)
    return output, [warning.partition(":")[0] for warning in warnings]


def test_nesting_past_the_limit_is_flat():
    output, warnings = written_with_warnings("<blockquote>a" * 4, limits=Limits(nesting=2))
    assert (output, warnings) == ("> a\n>\n> > a\n> >\n> > a\n> >\n> > a\n", ["nesting"])


def test_a_table_past_the_window_is_unpadded_and_loses_no_cell():
    html = "<table><th>head<th>b" + "<tr><td>c<td>d" * 20 + "<tr><td>e<td>f<td>g"
    output, warnings = written_with_warnings(html, limits=Limits(window=30))
    assert output.startswith("| head | b |\n| --- | --- |\n| c | d |\n")
    assert "".join(cell.text() for cell in LexborHTMLParser(render(output)).css("td")) == (
        "cd" * 20 + "efg"
    )
    assert warnings == ["window"]


def test_a_cell_past_the_window_keeps_its_place():
    html = "<table><th>a<th>b" + "<tr><td>c<td>d" * 20 + "<tr><td>e<td>" + "<p>f f f" * 99
    output = write(html + "<tr><td>g<td>h", limits=Limits(window=30, window_bytes=200))
    assert "".join(LexborHTMLParser(render(output)).text().split()) == (
        "ab" + "cd" * 20 + "e" + "f" * 297 + "gh"
    )


@pytest.mark.parametrize("style", ["backticks", "tildes", "indented"])
def test_code_past_the_window_stays_code(style):
    lines = [f"line {n}\n\n{'`' * n}\n{'~' * n}\n" for n in range(1, 40)]
    events = element("blockquote", element("pre", *"".join(lines)))
    output = "".join(markdown(events, code_style=style, limits=Limits(window_bytes=16)))
    quote = LexborHTMLParser(render(output)).css_first("blockquote")
    assert {child.tag for child in quote.iter()} == {"pre"}
    assert "".join(block.text() for block in quote.iter()) == "".join(lines)


def test_references_past_the_window_are_inline():
    html = "<a href=/a>a</a> <a href=/b>b</a>"
    output, warnings = written_with_warnings(html, links="reference", limits=Limits(window=1))
    assert (output, warnings) == ("[a][1] [b](/b)\n\n[1]: /a\n", ["window"])


@pytest.mark.parametrize(
    "html",
    [
        f"<a href=/{'x' * 10_000}>" + "<p>word" * 2000,
        "<table><th>a<th>b" + "<tr><td colspan=1000 rowspan=1000>word" * 2000,
        "<table><th>a<th>b" + "<tr><td>word" * 2000 + "<tr>" + "<td>b" * 2000,
        "<blockquote>" * 30 + "<p>word" * 9000,
        "<ol start=999999990><li>" * 30 + "<pre>" + "word\n" * 9000,
    ],
    ids=["link", "spans", "ragged", "quotes", "code"],
)
@pytest.mark.parametrize("spans", ["empty", "repeat"])
def test_output_stays_in_proportion(html, spans):
    output = chowder.convert(html, spans=spans)
    assert output.count("word") >= html.count("word")
    assert len(output) < 10 * len(html)


SEEDS = 500
NAMES = """a b i s code sup sub q rt p div h2 br hr img input ul ol li dl dt dd blockquote pre table
caption thead tbody tfoot tr td th summary math template u""".split()
ATTRIBUTES = {"href": "/a", "src": "/b", "colspan": "2", "rowspan": "3", "type": "checkbox"}


def any_nesting(seed):
    """Balanced, but as no parser would give it. Returns it with the number of words it shows."""
    chance = random.Random(seed)
    events, stack, words = [], [], 0
    for _ in range(60):
        roll = chance.random()
        if roll < 0.4:
            stack.append(chance.choice(NAMES if roll < 0.3 else ["table", "tr", "td", "th"]))
            events.append(Start(stack[-1], ATTRIBUTES if chance.random() < 0.5 else None))
        elif roll < 0.7 and stack:
            events.append(End(stack.pop()))
        else:
            events.append(chance.choice([Text("kelp"), Text(" kelp "), Raw("kelp")]))
            words += "template" not in stack
    return events + [End(name) for name in reversed(stack)], words


@pytest.mark.parametrize("writer", [markdown, djot])
@pytest.mark.parametrize(
    "options", [{}, {"keep_tags": "u dl"}, {"limits": Limits(window=4, window_bytes=9, nesting=2)}]
)
def test_no_nesting_loses_a_word(writer, options):
    for seed in range(SEEDS):
        events, words = any_nesting(seed)
        assert "".join(writer(events, **options)).count("kelp") == words, seed
