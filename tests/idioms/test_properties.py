"""What holds for any input."""

import itertools
import random

import pytest

import chowder
from chowder import End, Limits, Start, Text, filters
from chowder._core import urls
from chowder._rewriter.rewriter import text_of
from chowder._rewriter.rules import rewritten
from chowder.filters import absolute_urls
from chowder.filters._preset import preset_rules
from tests.idioms.markup import text_in
from tests.shared import pages, shared_tool

TAGS = """
    div span p a h2 pre code table tr td ul li b noscript picture button figure nav svg
    template datalist ol dt slot en-todo ac:task sup aside hr h5 dl dd
    """
EMPTY = "<br> <img> <input> <source> <!--c--> <base_href=/d/> 1 <td>"
ATTRIBUTES = [
    *(
        f'class="{name}"'
        for name in """
        highlight language-js line gutter linenos copy copybtn lang headerlink syntaxhighlighter
        fragment code katex math MathJax lst-kix_a-0 lst-kix_a-1 MsoTitle emoji latex
        material-icons ltx_note ltx_eqn_table ltx_tag_item ltx_font_bold mermaid filename
        ql-indent-1 admonition tab-pane sig dropcap checkbox-on memproto summary-table tabbed-set
        footnote Footnote
        """.split()
    ),
    *(
        f'style="{style}"'
        for style in [
            "font-weight:bold",
            "font-weight:normal",
            "mso-list:l0 level1",
            "mso-list:l0 level2",
            "white-space:pre;font-family:monospace",
            "user-select:none",
            "position:absolute;left:-9999px",
            "list-style:none",
        ]
    ),
    "hidden",
    "popover",
    'href="#x"',
    'href="#fn1" role=doc-noteref',
    'href="#fn1"',
    "id=fn1",
    "id=fn1 role=doc-footnote",
    "role=tablist",
    "role=tab",
    "role=tabpanel",
    "reversed",
    "data-list=checked",
    'data-src="a.png"',
    'role="checkbox" aria-checked="true"',
]
WORD = "kelp"


def soup(seed):
    rng = random.Random(seed)
    parts = []
    for _ in range(rng.randrange(60)):
        attributes = " ".join(rng.sample(ATTRIBUTES, rng.randrange(4)))
        tag = rng.choice(TAGS.split())
        empty = rng.choice(EMPTY.split()).replace("_", " ").replace("img", f"img {attributes}")
        options = [f"<{tag} {attributes}>"] * 3 + [f"</{tag}>", f"</{tag}>", empty, WORD, " "]
        parts.append(rng.choice(options))
    return "".join(parts)


@pytest.mark.parametrize("window", [3, 12, 16_384])
def test_balanced_and_no_word_is_lost(window):
    for seed in range(1500):
        events = list(chowder.stream(soup(seed)))
        result = list(filters.checked(filters.normalize(events, limits=Limits(window=window))))
        least = text_of(list(filters.drop(events, "button, datalist, .copybtn, .sig a"))).count(
            WORD
        )
        assert least <= text_of(result).count(WORD) <= text_of(events).count(WORD), soup(seed)
        list(filters.checked(filters.preset(result, "strict")))


def for_reading(events):
    return rewritten(
        filters.normalize(events), preset_rules("standard", True), None, None, frozenset()
    )


def test_what_is_dropped_for_reading_is_never_read():
    for seed in range(500):
        chain = filters.preset(filters.normalize(filters.absolute_urls(chowder.stream(soup(seed)))))
        assert chowder.convert(soup(seed)) == chowder.render(chain), soup(seed)


def test_shapes_keep_each_visible_word_and_no_hidden_one():
    shapes = shared_tool("shapes")
    for name, shape in shapes.SHAPES.items():
        page = b"".join(shape(20_000))
        text = text_in(filters.checked(for_reading(chowder.stream(page))))
        assert text.count(shapes.VISIBLE) == page.count(shapes.VISIBLE.encode()), name
        assert shapes.HIDDEN not in text, name


def test_real_pages_read_the_same_by_a_chain_written_by_hand():
    for name, page in pages().items():
        events = list(chowder.stream(page))
        chain = filters.checked(filters.preset(filters.normalize(filters.absolute_urls(events))))
        assert chowder.convert(page) == chowder.render(chain), name


@pytest.mark.parametrize(
    "opening",
    [
        Start("pre"),
        Start("span", {"class": "katex"}),
        Start("math", None, "math"),
        Start("video", {"src": "a"}),
        Start("p", {"style": "mso-list:l0 level1"}),
    ],
)
def test_an_endless_element_streams(opening):
    body = itertools.cycle([Start("b"), Text("text " * 20), End("b")])
    events = filters.normalize(itertools.chain([opening], body))
    assert any(type(event) is Text for event in itertools.islice(events, 10))


def test_nested_false_matches_are_not_read_over_and_over(monkeypatch):
    from chowder.filters._idioms.maths import formulas as maths

    examined = []
    original = maths._from_rendering
    monkeypatch.setattr(
        maths, "_from_rendering", lambda held: examined.append(len(held)) or original(held)
    )
    events = [Start("div", {"class": "katex"})] * 300 + [Text("a")] + [End("div")] * 300
    assert list(filters.normalize(events, limits=Limits(window=1000))) == events
    assert 0 < sum(examined) < 20 * len(events)


def test_the_short_cuts_for_usual_urls_agree_with_resolve():
    parts = (
        "/ / // . .. %2e %2E %20 a b.c : ? # \\ { , https: http:// data: ws: x&amp;y &#10; &Tab;"
    )
    parts = [*parts.split(), " ", "\n"]
    rng = random.Random(0)

    def junk():
        return "".join(rng.choices(parts, k=rng.randrange(5)))

    def resolved(start, resolve):
        return {
            name: urls.map_urls(name, value, resolve)
            if urls.holds_urls(start.name, name) and (name == "href" or value.strip())
            else value
            for name, value in start.attrs.items()
        }

    for _ in range(3000):
        base = rng.choice(["https://h/", "http://h", "https://", "/", "x", "//h/", "ws:"]) + junk()
        page = (
            f'<a href="{junk()}"><img src="{junk()}" data-src="{junk()}"><object data="{junk()}">'
        )
        page += f'<img srcset="{junk()} 1x, {junk()}">'
        found = [e for e in absolute_urls(chowder.stream(page), base) if type(e) is chowder.Start]
        starts = [e for e in chowder.stream(page) if type(e) is chowder.Start]
        expected = [resolved(start, urls.resolver(base)) for start in starts]
        assert [dict(start.attrs) for start in found] == expected, (base, page)


def test_batches_give_what_single_events_do():
    for seed in range(100):
        page = soup(seed) * 20
        for base in (None, "https://example.com/a/b"):
            one_by_one = iter(list(absolute_urls(chowder.stream(page), base)))
            single = list(filters.preset(filters.normalize(one_by_one)))
            stream = chowder.stream(page[at : at + 50] for at in range(0, len(page), 50))
            batched = filters.preset(filters.normalize(absolute_urls(stream, base)))
            assert chowder.render(batched, "html") == chowder.render(single, "html"), seed
