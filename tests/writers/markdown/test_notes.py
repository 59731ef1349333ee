"""Footnotes and links within the page, from the vocabulary that the idioms write."""

import itertools
import random
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

import chowder
from chowder import Limits
from chowder.writers._markdown.notes import SlugCollector
from tests.writers.markdown.reading import render, render_djot, write

PAGE = "https://example.com/tides.html"


def ref(name, mark=None):
    return f'<a role=doc-noteref href="#{name}">{name if mark is None else mark}</a>'


def note(name, content, tag="div"):
    return f'<{tag} role=doc-footnote id="{name}">{content}</{tag}>'


def label(mark):
    return f"<a role=doc-backlink>[{mark}] </a>"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (f"a{ref(1)} b{ref(1)}{note(1, 'c')}", "a[^1] b[^1]\n\n[^1]: c"),
        (f"{note(1, 'c')}a{ref(1)}", "[^1]: c\n\na[^1]"),
        (f"a<sup>{ref('n', '[note 2]')}</sup>{note('n', 'c')}", "a[^note-2]\n\n[^note-2]: c"),
        (f"m<sup>2</sup><sup>{ref(1)}</sup>{note(1, 'c')}", "m²[^1]\n\n[^1]: c"),
        (f"<i>a{ref('n', '<b>†</b>')} b</i>{note('n', 'c')}", "*a[^note] b*\n\n[^note]: c"),
        (f"{ref('n', 'slack water')}{note('n', 'c')}", "slack water[^note]\n\n[^note]: c"),
        (f"a{ref('%C3%A9', 1)}{note('é', label(1) + 'c')}", "a[^1]\n\n[^1]: c"),
        (f"a{ref(1)}{note(1, '<p>b<pre>c</pre>')}", "a[^1]\n\n[^1]: b\n\n    ```\n    c\n    ```"),
        (f"a{ref(1)}{note(1, '<ul><li>b<li>c</ul>')}", "a[^1]\n\n[^1]:\n    - b\n    - c"),
        (f"{ref(1)}: a!{ref(1)}(b) [^1]{note(1, 'c')}", "[^1]\\: a\\![^1]\\(b) \\[^1]\n\n[^1]: c"),
        # Two notes with one mark, two marks for one note, and two articles with the same ids.
        (
            f"a{ref('x', 1)}{ref('y', 1)}{note('x', 'b')}{note('y', 'c')}",
            "a[^1][^1-2]\n\n[^1]: b\n\n[^1-2]: c",
        ),
        (f"a{ref(1)}{ref(1, '1:1')}{note(1, 'b')}", "a[^1][^1]\n\n[^1]: b"),
        (
            f"a{ref(1)}{note(1, 'b')}c{ref(1)}{note(1, 'd')}e{ref(1)}",
            "a[^1]\n\n[^1]: b\n\nc[^1-2]\n\n[^1-2]: d\n\ne[^1-2]",
        ),
        # One side alone.
        (f"a{ref(1)} b{ref('n', '*')}", "a[1] b[\\*]"),
        (f"a{ref(1)}{note(1, ' ')}", "a[1]"),
        (f"<ol start=7>{note('x', 'a', 'li')}{note('y', 'b', 'li')}</ol>", "7. a\n\n8. b"),
        (note("x", f"{label('iv')}a<p>b"), "- [iv] a\n\n    b"),
        (note("x", f"{label(1000)}a<p>b"), "1000. a\n\n      b"),
        (f"<pre>a{ref(1)}</pre>{note(1, label(1) + 'b')}", "```\na1\n```\n\n1. b"),
        ("a<a role=doc-noteref href=notes.html#1>1</a>", "a[1](notes.html#1)"),
    ],
)
def test_footnotes(html, expected):
    assert write(html) == expected + "\n"


def test_a_reference_in_a_cell_keeps_its_column_in_line():
    html = f"<table><tr><th>a<th>b<tr><td>boat{ref(1)}<td>c</table>{note(1, 'd')}"
    rows = write(html).splitlines()[:3]
    assert rows == ["| a        | b   |", "| -------- | --- |", "| boat[^1] | c   |"]


def test_a_reference_whose_note_was_not_selected_leads_to_the_page():
    html = f"<p>a{ref(1)}</p>{note(1, 'b')}"
    assert chowder.convert(html, base_url=PAGE) == "a[^1]\n\n[^1]: b\n"
    assert chowder.convert(html, base_url=PAGE, select="p") == f"a[[1]]({PAGE}#1)\n"


def test_the_vocabulary_outlasts_the_sanitizer():
    html = f"<a href=#x>a</a>{ref(1)}<h2 id=x>B</h2>{note(1, 'c')}"
    options = {"sanitize": chowder.Policy.default(), "base_url": PAGE}
    assert chowder.convert(html, **options) == "[a](#b)[^1]\n\n## B\n\n[^1]: c\n"


def soup(rng):
    words = (f"w{number}w" for number in itertools.count())

    def inline():
        mark = rng.choice(["1", "2", "x", "*", "[a]", "", "<sup>3</sup>", "<img alt=4 src=i>"])
        cite = ref(rng.randrange(4), mark)
        around = rng.choice(["{}", "{}", "<b>{}</b>", "<sup>{}</sup>", "<code>{}</code>"])
        edges = rng.choices([*" !(:[]\\{", "", "[^1]", "<br>", "<a href=/>a</a>", cite], k=2)
        return rng.choice(["", next(words)]) + edges[0] + around.format(cite) + edges[1]

    def block(depth=0):
        kinds = ["<p>{}</p>", "<h2>{}</h2>", "<table><tr><th>{}<td>{}</table>", "<pre>{}</pre>"]
        if depth > 2 or rng.random() < 0.5:
            return rng.choice(kinds).format(f"{inline()} {next(words)}", inline())
        inner = block(depth + 1) + block(depth + 1)
        name, start = rng.randrange(4), rng.choice(["", label(5), label(500), label("x")])
        return rng.choice(
            [
                f"<blockquote>{inner}</blockquote>",
                f"<ul><li>{inner}</ul>",
                note(name, f"{start}{next(words)}{inner}"),
                f"<ol>{note(name, inner, 'li')}<li>{next(words)}</ol>",
            ]
        )

    return "".join(block() for _ in range(4))


@pytest.mark.parametrize("to", ["markdown", "djot"])
def test_no_word_is_lost_and_no_reference_dangles(to):
    rng = random.Random(1)
    pages = [soup(rng) for _ in range(300)]
    options = [{}, {}, {"links": "reference"}, {"wrap": 12}]
    sources = [write(html, to, **rng.choice(options)) for html in pages]
    rendered = render_djot(sources) if to == "djot" else map(render, sources)
    for html, source, result in zip(pages, sources, rendered, strict=True):
        shown = LexborHTMLParser(result).body.text()
        assert sorted(re.findall(r"w\d+w", shown)) == sorted(re.findall(r"w\d+w", html)), source
        assert shown.count("[^") == html.count("[^"), source
        assert not re.search("[\x01\x02]", source)


@pytest.mark.parametrize(
    "target",
    [
        "<h2 id=x>Low water</h2>",
        "<h2>Low <span id=x>water</span></h2>",
        "<h2>Low water<a name=x></a></h2>",
        "<p>b<A NAME=x></A></p><hr><h2>Low water</h2>",
        "<section id=x><p>Part 2<header><h2>Low water</h2></header><h3>c</h3></section>",
        "<h2>Low water</h2><div id=x>b<h3>c</h3></div>",
        "<h2>Low water</h2>b<figure id=x>c</figure><h2>d</h2>",
        "<h2 id=user-content-x>Low water</h2><h2 id=user-content-x>b</h2>",
    ],
)
def test_a_link_leads_to_the_heading_from_either_side(target):
    link = "<p><a href=#x>a</a></p>"
    assert write(f"<h1>T</h1>{link}{target}{link}").count("[a](#low-water)") == 2


HEADINGS = {
    "Fees &amp; dues (2031)": "fees--dues-2031",
    "<code>`os.path_join()</code> <i>or</i> <a href=/x>not</a>": "ospath_join-or-not",
    "<img src=i alt=Icon> Café m<sup>2</sup> हिन्दी 潮。": "-café-m-हिन्दी-潮",
    "Tide": "tide",
    "tide!": "tide-1",
    "Tide 1": "tide-1-1",
    "TIDE": "tide-2",
}
CONTENTS = "".join(f"<p><b><a href=#{n}>a</a></b>" for n in range(len(HEADINGS)))
CONTENTS += "".join(f"<h2 id={n}>{title}</h2>" for n, title in enumerate(HEADINGS))


def test_slugs_are_githubs():
    assert re.findall(r"\(#(.*?)\)", write(CONTENTS)) == list(HEADINGS.values())
    assert re.findall(r"\]: #(.*)", write(CONTENTS, links="reference")) == list(HEADINGS.values())


def test_djot_links_lead_to_the_ids_that_its_parser_gives():
    page = LexborHTMLParser(render_djot([write(CONTENTS.replace("alt=Icon", ""), "djot")])[0])
    links = [link.attrs["href"] for link in page.css("p a")]
    assert links == ["#" + section.attrs["id"] for section in page.css("section")]


def test_the_pages_own_address_goes_only_where_a_heading_is_meant():
    links = ["#x", "tides.html#x", f"{PAGE}#x", "other.html#x", "#figure", "#none"]
    html = "".join(f"<p><a href={url}>a</a>" for url in links) + "<h2 id=x>B</h2>c<p id=figure>d"
    assert re.findall(r"\((.*)\)", chowder.convert(html, base_url=PAGE)) == [
        *["#b"] * 3,
        "https://example.com/other.html#x",
        f"{PAGE}#figure",
        f"{PAGE}#none",
    ]


def test_a_caller_can_learn_the_slugs():
    with SlugCollector() as slugs:
        chowder.convert("<p id=a>x<h1 id=b>Tide</h1><p id=c>y<section id=d%20e><h2>Tide</h2>")
    assert slugs == {"a": "", "b": "tide", "c": "tide", "d e": "tide-1"}


FILLER = f"<p>{'word ' * 200}" * 150


def test_output_is_held_only_from_the_link_to_its_heading():
    read = []

    def source():
        for part in [FILLER, "<a href=#x>a</a>", FILLER, "<h2 id=x>B</h2>", FILLER, FILLER]:
            read.append(part)
            yield part

    seen = {}
    for piece in chowder.writers.markdown(chowder.stream(source())):
        seen.setdefault("link" if "#b)" in piece else "text", len(read))
    assert (seen["text"], seen["link"]) == (1, 5)


@pytest.mark.parametrize(
    ("before", "after", "kept", "warning"),
    [
        ("<a href=#x>a</a>", "<h2 id=x>B</h2>", ["[a](#x)"], "old ids"),
        ("<a href=#x>a</a>", "", ["[a](#x)"], None),
        (f"a{ref(1)}", note(1, "b"), ["a[^1]", "[^1]: b"], None),
        (f"a{ref(1)}", "", ["a[^1]"], "shows as text"),
        (note(1, label(1) + "b"), f"<p>a{ref(1)}", ["1. b", "a[1]"], "shows as text"),
    ],
)
def test_past_the_window_the_text_is_kept(before, after, kept, warning):
    html, warnings = before + FILLER + after, []
    limits = Limits(window_bytes=20_000)
    output = write(html, limits=limits, on_warning=warnings.append)
    assert all(text in output for text in kept)
    assert [warning in each for each in warnings] == [True] * bool(warning)
    assert write(re.findall(".{1,333}", html), limits=limits) == output


def test_notes_past_the_limit_keep_their_text():
    html = "".join(f"<p>a{ref(n)}</p>{note(n, label(n) + 'b')}" for n in range(5))
    warnings = []
    output = write(html, limits=Limits(window=3), on_warning=warnings.append)
    assert (output.count("]: b"), output.count("b"), len(warnings)) == (3, 5, 1)
