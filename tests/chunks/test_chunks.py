"""Chunks: within their size, holding all the text, and each valid Markdown alone."""

import itertools
import json
import os
import pickle
import random
import re
import subprocess
import sys
from collections import Counter

import cmarkgfm
import pytest
from selectolax.lexbor import LexborHTMLParser

import chowder
from chowder import Chunk, End, Limits, Raw, Start, Text
from tests.shared import PROJECT, pages, shared_tool


def chunks(html, size, **options):
    return list(chowder.chunks(chowder.stream(html), size, **options))


def texts(html, size, **options):
    return [chunk.text for chunk in chunks(html, size, **options)]


def rendered(markdown):
    """As a Markdown parser that is not ours reads it."""
    unsafe = cmarkgfm.cmark.Options.CMARK_OPT_UNSAFE | cmarkgfm.cmark.Options.CMARK_OPT_FOOTNOTES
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
    assert ["not repeated" in warning for warning in warnings] == [True]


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


def test_what_fits_is_not_cut_for_markup_that_writes_nothing():
    item = f'<p>Low tide is at dawn. <a href="/share?{"x" * 900}"><i class=icon></i></a></p>'
    whole = chowder.convert(item * 30).strip()
    assert texts(item * 30, len(whole)) == [whole]


def test_tables_are_not_padded():
    html = "<table><tr><th>Name of the boat<th>Fee<tr><td>a<td>1</table>"
    assert texts(html, 99) == ["| Name of the boat | Fee |\n| --- | --- |\n| a | 1 |"]


@pytest.mark.parametrize(
    "form",
    [
        "<table><caption>Fees in 2031</caption>{}</table>",
        "<figure><figcaption>Fees in 2031</figcaption><table>{}</table></figure>",
        "<figure><table>{}</table><figcaption>Fees in 2031</figcaption></figure>",
    ],
)
def test_each_part_of_a_table_has_its_caption(form):
    found = texts(form.format("<tr><th>Boat<th>Fee" + "<tr><td>Skiff<td>10" * 40), 120)
    assert len(found) > 5
    assert all("Fees in 2031" in text for text in found[1:])


def test_a_callout_keeps_its_kind():
    html = "<ul><li><blockquote class=callout-tip><p>One two.<p>Three four.</blockquote></ul>"
    assert texts(html, 30) == ["- > [!TIP]\n  > One two.", "- > [!TIP]\n  > Three four."]


def test_a_description_is_under_its_signature():
    html = "<h1>API</h1><dl class='py function'><dt class='sig sig-object py' id=f>predict()<dd>"
    html += "<p>It waits for the gauge." * 9
    found = list(chowder.Pipeline().chunks(html, max_chars=60))
    assert {(chunk.headings, chunk.url) for chunk in found} == {(("API", "predict()"), "#f")}


def test_overloads_stay_together_and_end_with_their_entry():
    html = "<h1>API</h1>a<dl class='py function'><dt class=sig id=f>f(x)<dt class=sig>f(x, y)"
    found = list(chowder.Pipeline().chunks(f"{html}<dd>It adds.</dl>After."))
    assert [(chunk.text, chunk.url) for chunk in found[1:]] == [
        ("## `f(x)`\n\n## `f(x, y)`\n\nIt adds.", "#f"),
        ("After.", None),
    ]


@pytest.mark.parametrize(
    "aside",
    [
        "<figure><h3>Aside</h3>a</figure>",
        "<aside><div><h2>Aside</h2></div>a</aside>",
        "<div role=complementary><h2>Aside</h2>a</div>",
        "<div class=ltx_abstract><h6>Aside</h6>a</div>",
        "<section role=doc-abstract><h2>Aside</h2>a<figure><h3>Inner</h3>c</figure></section>",
    ],
)
def test_a_heading_ends_with_its_figure_or_abstract(aside):
    found = chunks(f"<h1>Silt</h1><section><h2>Methods</h2></section>x{aside}b", 99)
    assert found[1].headings[-1] == "Aside"
    assert found[-1] == Chunk("b", ("Silt", "Methods"))


def test_a_chunk_has_the_address_of_its_section():
    html = "a<section id='low tide'><h1>B</h1>b<h2>C</h2>c"
    html += "<a name=old></a><h2 id=d><span id=older></span>D</h2><a href=#d>e</a>"
    page = "https://example.com/tides"
    found = list(chowder.Pipeline().chunks(html, base_url=f"{page}#top"))
    assert [chunk.url for chunk in found] == [page, *[f"{page}#low%20tide"] * 2, f"{page}#d"]
    assert found[-1].text == f"## D\n\n[e]({page}#d)"
    text, headings = copy = pickle.loads(pickle.dumps(found[-1]))
    assert (Chunk(text, headings), copy.url) == (found[-1], f"{page}#d")
    assert chunks("a", 9)[0].url is None


def cite(number):
    return f"<a role=doc-noteref href=#n{number}>{number}</a>"


def notes(*contents):
    items = [f"<li role=doc-footnote id=n{n}>{each}" for n, each in enumerate(contents, 1)]
    return f"<h1>Notes</h1><ol>{''.join(items)}</ol>"


def test_a_chunk_has_the_footnotes_that_it_cites():
    html = f"<p>a{cite(1)}<h1>B</h1><p>b{cite(2)}{cite(1)}" + notes("one", "<p>two<p>more", "three")
    assert texts(html, 60) == [
        "a[^1]\n\n[^1]: one",
        "# B\n\nb[^2][^1]\n\n[^2]: two\n\n    more\n\n[^1]: one",
        "# Notes\n\n3. three",
    ]


def test_a_note_that_does_not_fit_beside_its_sentence_stays_where_it_is():
    html = f"<p>a{cite(1)}{cite(2)}" + notes("one", "two " * 9)
    assert texts(html, 30) == [
        "a[^1][2]\n\n[^1]: one",
        "# Notes\n\n2. two two two two",
        "2. two two two two two",
    ]


def test_each_of_many_notes_comes_whole():
    html = "".join(f"<p>a{cite(n)}" for n in range(1, 3001)) + notes(*["<p>one<p>two"] * 3000)
    assert "".join(texts(html, 200)).count("]: one\n\n    two") == 3000


def test_notes_are_not_repeated_without_end():
    html = "".join(f"<p>{cite(1 + n % 3)}" for n in range(6000)) + notes(*["word " * 380] * 3)
    assert sum(map(len, texts(html, 2000))) < 10 * len(html)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Aa bb. Cc dd. Ee ff. Gg hh.", ["Aa bb. Cc dd. Ee ff.", "Ee ff. Gg hh."]),
        ("<p>aa bb cc dd ee<p>ff gg hh", ["aa bb cc dd ee", "cc dd ee\n\nff gg hh"]),
        ("<li>aa bb<li>cc dd<li>ee ff", ["- aa bb\n- cc dd", "- cc dd\n- ee ff"]),
        ("<p>aa bb<h1>C</h1>dd", ["aa bb", "# C\n\ndd"]),
        ("<p>aa bb<p>cc dd ee ff gg hh ii", ["aa bb", "cc dd ee ff gg hh ii"]),
    ],
)
def test_overlap(html, expected):
    assert texts(html, 20, overlap=9) == expected


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><th>a<th>b" + "<tr><td>kelp<td>1" * 20_000,
        "<blockquote><pre>" + "kelp  x\n\n" * 20_000,
        "<pre>" + "kelp " * 20_000,
        "<b>" + "Tall kelp. " * 20_000,
    ],
    ids=["table", "code", "line", "paragraph"],
)
def test_a_block_past_the_window_is_cut_as_it_comes(html):
    pieces = re.findall(".{1,4000}", html, re.DOTALL)
    found = texts(pieces, 3000, limits=Limits(window=500, window_bytes=9000))
    assert max(map(len, found)) <= 3000
    assert sum(shown(text).count("kelp") for text in found) == 20_000
    assert len({re.match(r"\W*", text)[0] for text in found}) == 1


def test_it_streams():
    endless = itertools.cycle([Start("p"), Text("word " * 9), End("p")])
    assert len(list(itertools.islice(chowder.chunks(endless, 100), 50))) == 50


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"max_chars": 0}, ValueError, "max_chars"),
        ({"max_chars": "9"}, TypeError, "max_chars"),
        ({"max_chars": 10, "overlap": 6}, ValueError, "half"),
        ({"overlap": -1}, ValueError, "overlap"),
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
            [{}, {}, {"links": "reference"}, {"wrap": 30}, {"compact_tables": False}]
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


@pytest.mark.parametrize("seed", range(4))
def test_no_word_is_missing_whatever_is_repeated(seed):
    rng = random.Random(seed)
    for _ in range(15):
        html = blocks(rng) + notes(blocks(rng, 3), inline(rng), inline(rng))
        html = re.sub("潮。", lambda _: cite(rng.randint(1, 4)), html)
        words = map(chr, itertools.count(0x4E00))
        html = "".join([next(words) + part for part in html.split("tide")])
        size = rng.choice([60, 200, 1000])
        found = texts(html, size, overlap=rng.choice([0, size // 8, size // 2]))
        assert max(map(len, found)) <= size
        page = " ".join(rendered(text).body.text() for text in found)
        assert {word for word in html if word >= "\u4e00"} <= set(page), html
        assert not re.search(r"\x01|\[\^", page), html


def test_the_command_counts_tokens_and_overlaps(tmp_path):
    cutting = {"direction": "Right", "max_length": 2, "strategy": "LongestFirst", "stride": 0}
    model = {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}
    tokenizer = {"version": "1.0", "truncation": cutting, "pre_tokenizer": {"type": "Whitespace"}}
    (tmp_path / "tokenizer.json").write_text(json.dumps({**tokenizer, "model": model}))
    for name in "ab":
        (tmp_path / f"{name}.html").write_text("<h1 id=t>Tides</h1>one two three four five six")

    def run(*flags):
        command = [sys.executable, "-m", "chowder", "convert", "a.html", "b.html", "-j2", *flags]
        environment = {**os.environ, "PYTHONPATH": str(PROJECT)}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    output = run("--chunk=5", "--chunk-overlap=2", "--tokenizer=tokenizer.json").stdout
    assert [(row["text"], row["section_url"]) for row in map(json.loads, output.splitlines())] == [
        ("# Tides\n\none two three", "#t"),
        ("two three four five six", "#t"),
    ] * 2
    assert "a.html is not a tokenizer.json" in run("--chunk=5", "--tokenizer=a.html").stderr
    assert "cannot read the tokenizer" in run("--chunk=5", "--tokenizer=none").stderr
    assert "no effect without --chunk" in run("--chunk-overlap=2").stderr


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
