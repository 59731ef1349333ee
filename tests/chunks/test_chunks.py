"""Chunks: within their size, holding all the text, and each valid Markdown alone."""

import itertools
import json
import os
import random
import re
import subprocess
import sys
from collections import Counter

import cmarkgfm
import pytest
from selectolax.lexbor import LexborHTMLParser

import chowder
from chowder import Chunk, End, Raw, Start, Text
from tests.shared import PROJECT, pages, shared_tool


def chunks(html, size, **options):
    return list(chowder.chunks(chowder.stream(html), size, **options))


def texts(html, size, **options):
    return [chunk.text for chunk in chunks(html, size, **options)]


def rendered(markdown):
    """As a Markdown parser that is not ours reads it."""
    unsafe = cmarkgfm.cmark.Options.CMARK_OPT_UNSAFE
    html = cmarkgfm.markdown_to_html_with_extensions(markdown, unsafe, ["table", "strikethrough"])
    return LexborHTMLParser(html)


def shown(markdown):
    return "".join(rendered(markdown).body.text().split())


def rows_of(markdown):
    return [[cell.text() for cell in row.css("th, td")] for row in rendered(markdown).css("tr")]


def test_each_heading_begins_a_chunk_that_knows_its_trail():
    html = "<p>a<h1>One</h1>b<h2>Two <i>*</i></h2>c<h3>Three</h3>d<h2>Four</h2>e<h1>Five</h1>"
    assert chunks(html, 100) == [
        Chunk("a", ()),
        Chunk("# One\n\nb", ("One",)),
        Chunk("## Two *\\**\n\nc", ("One", "Two *")),
        Chunk("### Three\n\nd", ("One", "Two *", "Three")),
        Chunk("## Four\n\ne", ("One", "Four")),
        Chunk("# Five", ("Five",)),
    ]


def test_a_heading_stays_with_what_follows():
    assert chunks("<h1>A</h1><h2>B</h2><p>One two. Three four.", 22) == [
        Chunk("# A\n\n## B\n\nOne two.", ("A", "B")),
        Chunk("Three four.", ("A", "B")),
    ]


def test_headings_in_a_layout_table_cut_and_those_in_a_quote_do_not():
    html = "<table><tr><td><h1>A</h1>a<blockquote><h1>Q</h1></blockquote><h1>B</h1>b</table>"
    assert [chunk.headings for chunk in chunks(html, 100)] == [("A",), ("B",)]


@pytest.mark.parametrize(
    ("html", "size", "expected"),
    [
        ("<p>aa. bb.<p>cc. dd.<p>ee", 12, ["aa. bb.", "cc. dd.\n\nee"]),
        ("<p>aa<ul><li>bb<li>cc</ul>", 10, ["aa", "- bb\n- cc"]),
        ("One two. Three four five.", 18, ["One two.", "Three four five."]),
        ("清晨退潮。渔船侧躺。", 7, ["清晨退潮。", "渔船侧躺。"]),
        ("<b>one two three</b>", 11, ["**one two**", "**three**"]),
        ("aa <a href=/x>bb cc</a>", 12, ["aa", "[bb cc](/x)"]),
        ("aaaa # bb", 5, ["aaaa", "\\# bb"]),
        ("abcdefg", 3, ["abc", "def", "g"]),
        ("ae\u0301e\u0301", 4, ["ae\u0301", "e\u0301"]),
        ("<ol start=8><li>aa<li>bb<li>cc</ol>", 11, ["8. aa\n9. bb", "10. cc"]),
        ("<ol start=3><li>aa<li>bb<li>cc</ol>", 11, ["3. aa\n4. bb", "5. cc"]),
        ("<blockquote><p>aa<p>bb</blockquote>", 6, ["> aa", "> bb"]),
        ("<pre>a\n  b\nc</pre>", 11, ["```\na\n```", "```\n  b\n```", "```\nc\n```"]),
        ("<script>x</script> <!-- y -->", 5, []),
    ],
)
def test_where_it_cuts(html, size, expected):
    assert texts(html, size) == expected


@pytest.mark.parametrize("style", ["backticks", "tildes"])
def test_code_is_fenced_again_with_its_language(style):
    code = "".join(f"{' ' * (n % 5)}line({n}){' ```~~~' * (n % 7 == 0)}\n" for n in range(200))
    html = f"<ul><li><pre><code class=language-py>{code}</code></pre></ul>"
    blocks = [rendered(text).css("li pre") for text in texts(html, 150, code_style=style)]
    assert len(blocks) > 15
    assert all(len(found) == 1 and "py" in found[0].html.split("line")[0] for found in blocks)
    assert "".join(found[0].text() for found in blocks) == code


@pytest.mark.parametrize(
    "header",
    [
        "<thead><tr><td>Name<td>Size</thead>",
        "<caption>Boats</caption><tr><th>Name<th>Size",
        "<tr><td><b>Name</b><td><strong>Size</strong>",
    ],
)
def test_a_split_table_repeats_its_header(header):
    body = [[f"n{n}", f"s|{n}"] for n in range(100)]
    html = f"<table>{header}{''.join(f'<tr><td>{a}<td>{b}' for a, b in body)}</table>"
    tables = [rows_of(text) for text in texts(html, 120)]
    assert len(tables) > 10
    assert all(table[0] == ["Name", "Size"] and table[1:] for table in tables)
    assert [row for table in tables for row in table[1:]] == body


@pytest.mark.parametrize("spans", ["empty", "repeat"])
def test_cells_stay_in_their_columns_under_a_span(spans):
    rows = "".join(f"<tr><td>b{n}" for n in range(1, 20))
    html = f"""<table><tfoot><tr><td>x<td>y<td>z</tfoot>
    <tr><th>A<th>B<th>C<tr><td rowspan=20>a<td>b0<td rowspan=0>c{rows}</table>"""
    found = [row for text in texts(html, 90, spans=spans) for row in rows_of(text)[1:]]
    assert found == rows_of(chowder.convert(html, spans=spans))[1:]


def test_a_cell_longer_than_a_chunk_goes_on_in_its_column():
    html = f"<table><tr><th>A<th>B<tr><td>a<td>{'word ' * 100}</table>"
    tables = [rows_of(text) for text in texts(html, 100)]
    assert all(header == ["A", "B"] for header, _ in tables)
    assert " ".join(row[1] for _, row in tables).split() == ["word"] * 100


def test_a_header_that_fills_its_chunks_is_not_repeated_without_end():
    html = f"<table><tr><th>{'h ' * 480}<th>b{'<tr><td>a<td>b' * 3000}"
    warnings = []
    found = texts(html, 1000, on_warning=warnings.append)
    assert sum(map(len, found)) < 10 * len(html)
    assert "".join(found).count("a") == 3000
    assert ["outgrow" in warning for warning in warnings] == [True]


def test_each_chunk_defines_its_own_references():
    html = "".join(f"<p><a href=/{n}>link</a>" for n in range(20))
    found = [
        link for text in texts(html, 60, links="reference") for link in rendered(text).css("a")
    ]
    assert [link.attrs["href"] for link in found] == [f"/{n}" for n in range(20)]


def test_a_url_longer_than_a_chunk_is_left_out_with_a_warning():
    warnings = []
    html = f"<a href=/{'x' * 99}>link</a> <img src=/{'x' * 99} alt=picture>"
    assert texts(html, 50, on_warning=warnings.append) == ["link picture"]
    assert len(warnings) == 1


def test_a_character_that_cannot_fit_is_kept_with_a_warning():
    warnings = []
    assert texts("ab", 1, length=lambda text: 2 * len(text), on_warning=warnings.append) == [
        "a",
        "b",
    ]
    assert len(warnings) == 1


def test_a_length_function_fills_chunks_by_its_measure():
    found = texts("word " * 1000, 100, length=lambda text: len(text.split()))
    assert [len(text.split()) for text in found] == [100] * 10


def test_kept_tags_and_raw_text():
    assert texts("<table><tr><td rowspan=2>a</table>", 99, keep_tags="table") == [
        chowder.convert("<table><tr><td rowspan=2>a</table>", keep_tags="table").strip()
    ]
    assert [chunk.text for chunk in chowder.chunks([Raw("*a*\n*b*")], 4)] == ["*a*", "*b*"]


def test_it_streams():
    endless = itertools.cycle([Start("p"), Text("word " * 9), End("p")])
    assert len(list(itertools.islice(chowder.chunks(endless, 100), 50))) == 50


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"max_chars": 0}, ValueError, "max_chars"),
        ({"max_chars": "9"}, TypeError, "max_chars"),
        ({"length": 5}, TypeError, "length"),
        ({"bullet": "x"}, ValueError, "bullet"),
        ({"bulet": "-"}, TypeError, "bulet"),
    ],
)
def test_bad_options_are_refused_at_once(options, error, message):
    with pytest.raises(error, match=message):
        chowder.chunks([], **options)


def test_a_pipeline_applies_its_filters_and_options():
    pipeline = chowder.Pipeline(drop="nav", bullet="*")
    html = "<nav>x</nav><h1>T</h1><ul><li><a href=a>b</a><a href='javascript:x'>c</a></ul>"
    assert list(pipeline.chunks(html, max_chars=99, base_url="https://a.example/")) == [
        Chunk("# T\n\n* [b](https://a.example/a)c", ("T",))
    ]


WORDS = [
    "tide",
    "Boat.",
    "*",
    "#",
    "1.",
    "-",
    "|",
    "`",
    "```",
    "&lt;b&gt;",
    "[x]",
    "\\",
    "潮。",
    "_",
]


def inline(rng, depth=0):
    if depth > 2 or rng.random() < 0.6:
        return " ".join(rng.choices(WORDS, k=rng.choice([1, 3, 20]))) + rng.choice(
            ["", " ", "<br>"]
        )
    name = rng.choice(["b", "i", "code", "del", "span", "a href=/x"])
    return f" <{name}>{inline(rng, depth + 1)}{inline(rng, depth + 1)}</{name.split()[0]}> "


def blocks(rng, depth=0):
    def several(make):
        return "".join(make() for _ in range(rng.randint(1, 4)))

    def block():
        name = rng.choice(["p", "p", "h1", "h2", "pre", "ul", "ol", "blockquote", "div", "table"])
        if name in ("ul", "ol") and depth < 3:
            content = several(lambda: f"<li>{blocks(rng, depth + 2)}</li>")
        elif name in ("blockquote", "div") and depth < 3:
            content = blocks(rng, depth + 1)
        elif name == "table":
            content = "<tr><th>Ж<th>Ж" + several(lambda: f"<tr><td>{inline(rng)}<td>{inline(rng)}")
        elif name == "pre":
            content = several(lambda: " ".join(rng.choices(WORDS, k=5)) + "\n")
        else:
            content = inline(rng)
        return f"<{name}>{content}</{name}>"

    return several(block)


@pytest.mark.parametrize("seed", range(10))
def test_generated_pages(seed):
    """A stray delimiter, a broken table or an open fence would show as a change in the text."""
    rng = random.Random(seed)
    for _ in range(8):
        html = blocks(rng)
        size = max(len(html) // 60, rng.choice([4, 12, 30, 80, 200, 1000]))
        length = rng.choice(
            [len, len, lambda text: len(text.encode()), lambda text: len(text.split())]
        )
        options = rng.choice(
            [{}, {}, {"links": "reference"}, {"wrap": 30}, {"compact_tables": True}]
        )
        found = texts(html, size, length=length, **options)
        assert all(text.strip() and length(text) <= size for text in found), html
        expected = "".join(LexborHTMLParser(html).body.text().split())
        assert "".join(map(shown, found)).replace("Ж", "") == expected.replace("Ж", ""), html
        pieces = [html[at : at + 7] for at in range(0, len(html), 7)]
        assert texts(pieces, size, length=length, **options) == found


SOUP = """table tr td th thead tfoot caption td+rowspan=3 td+colspan=2 th+rowspan=0 ul ol li dl dt
dd details summary h1 h2 pre code a+href=/1 b q sup blockquote br hr img+src=/1 svg math p div
input+type=checkbox ol+start=99999999999 template""".split()


@pytest.mark.parametrize("seed", range(5))
def test_tag_soup_loses_no_text(seed):
    rng = random.Random(seed)
    for _ in range(60):
        html = "".join(
            rng.choice([f"<{tag.replace('+', ' ')}>", f"<{tag.replace('+', ' ')}>Ж Ж. ", "Ж" * 9])
            + f"</{tag.partition('+')[0]}>" * (rng.random() < 0.3)
            for tag in rng.choices(SOUP, k=rng.randrange(40))
        )
        letters = itertools.count(0x4E00)
        html = "".join(chr(next(letters)) if letter == "Ж" else letter for letter in html)
        size = rng.choice([3, 20, 60, 200])
        found = texts(html, size)
        assert all(len(text) <= size for text in found), html
        expected = {letter for letter in chowder.convert(html) if letter >= "\u4e00"}
        assert expected <= set("".join(map(shown, found))), html


@pytest.mark.parametrize("size", [300, 2000])
def test_real_pages(size):
    pipeline = chowder.Pipeline()
    real = pages()
    for name in [*sorted(real)[::30], "mdn-array", "react-learn"]:
        found = [chunk.text for chunk in pipeline.chunks(real[name], max_chars=size)]
        assert max(map(len, found)) <= size
        lost = Counter(shown(pipeline.convert(real[name]))) - Counter("".join(map(shown, found)))
        assert not lost, name


def test_shapes_keep_their_text():
    shapes = shared_tool("shapes")
    pipeline = chowder.Pipeline()
    for name, shape in shapes.SHAPES.items():
        page = b"".join(shape(10_000))
        found = [chunk.text for chunk in pipeline.chunks(page, max_chars=500)]
        assert max(map(len, found)) <= 500, name
        assert re.sub(r"\W", "", "".join(found)).count("kelp") >= page.count(b"kelp"), name
        assert shapes.HIDDEN not in "".join(found), name


def test_the_crawl_example(tmp_path):
    prose = "The tide went out at dawn, and the boats lay on their sides in the mud all day."
    for name in "ab":
        (tmp_path / f"{name}.html").write_text(
            f"<nav><a href=/>Home</a></nav><main><h1>Port {name}</h1><p>{prose}"
            f"<h2>Fees</h2><p>{prose}"
        )
    command = [sys.executable, PROJECT / "examples/crawl_to_chunks.py", tmp_path, "--jobs=2"]
    environment = {**os.environ, "PYTHONPATH": str(PROJECT)}
    output = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert [(row["section"], row["text"]) for row in map(json.loads, output.splitlines())] == [
        ("Port a", f"# Port a\n\n{prose}"),
        ("Port a > Fees", f"## Fees\n\n{prose}"),
        ("Port b", f"# Port b\n\n{prose}"),
    ]
