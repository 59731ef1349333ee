"""What a visitor's answers become in the output."""

import random
from types import SimpleNamespace as Visitor

import cmarkgfm
import pytest
from selectolax.lexbor import LexborHTMLParser

import chowder
from chowder import filters
from tests.shared import pages
from tests.visitor.test_visitor import CALLBACKS, calls_to

TABLE = "<table><tr><th>h<th>i<tr><td>{}<td>z</table>"


def answering(tag, answer):
    return Visitor(visit_element_end=lambda ctx, output: answer if ctx.tag_name == tag else None)


def preserving(*tags):
    return Visitor(visit_element_start=lambda c: "preserve_html" if c.tag_name in tags else None)


def rendered(markdown):
    unsafe = cmarkgfm.Options.CMARK_OPT_UNSAFE
    html = cmarkgfm.markdown_to_html_with_extensions(markdown, unsafe, ["table", "strikethrough"])
    return LexborHTMLParser(html).body


def texts(markdown, selector):
    return [node.text().strip() for node in rendered(markdown).css(selector)]


@pytest.mark.parametrize(
    ("markup", "tag", "text", "expected"),
    [
        ("a <b>b</b> c", "b", "*<x>*", "a *<x>* c"),
        ("a<b> b </b>c", "b", "X", "a X c"),
        ("<p><b>b</b> c", "b", " X ", "X c"),
        ("a<br>b", "br", " | ", "a | b"),
        ("a<br>b", "br", "  \n", "a  \nb"),
        ("a<p>b</p>c", "p", "\nX\n\n", "a\n\nX\n\nc"),
        ("a<p>b</p>c", "p", "", "a\n\nc"),
        ("a<span><div>b</div></span>c", "span", "X", "a\n\nX\n\nc"),
        ("<i><u>b</u></i>", "u", "X", "*X*"),
        ("<h2><u>b</u></h2>", "u", "X\nY", "## X Y"),
        ("<blockquote><p>b</p></blockquote>", "p", "X\n\nY", "> X\n>\n> Y"),
        ("<ol><li><u>b</u><li>c</ol>", "u", "X\nY", "1. X\n   Y\n2. c"),
        ("<blockquote><ul><li><u>b</u>", "u", "X\nY", "> - X\n>   Y"),
        ("<ul><li>a<li>b</ul>c", "li", "+ X", "+ X\n+ X\n\nc"),
        ("<ol><li>a<ul><li>b</ul><li>c</ol>", "ul", "* X\n* Y", "1. a\n   * X\n   * Y\n2. c"),
        ("<code>a <u>b</u></code>", "u", "*X*", "`a *X*`"),
    ],
)
def test_custom_text_keeps_its_place(markup, tag, text, expected):
    assert chowder.convert(markup, visitor=answering(tag, {"custom": text})) == expected + "\n"


def test_custom_text_in_a_code_block_is_code():
    visitor = Visitor(visit_text=lambda ctx, text: {"custom": ctx.escape(text) + "\n```"})
    markdown = chowder.convert("<blockquote><pre>a*\n b</pre>", visitor=visitor)
    assert texts(markdown, "blockquote pre") == ["a*\n b\n```"]


def test_a_custom_header_may_bring_its_own_delimiter_row():
    visitor = answering("tbody", {"custom": "| a |\n|--:|\n| b |"})
    assert chowder.convert(TABLE.format("a"), visitor=visitor) == "| a |\n|--:|\n| b |\n"


@pytest.mark.parametrize("tag", ["u", "p", "td"])
def test_custom_text_stays_in_its_cell(tag):
    visitor = Visitor(
        visit_element_end=lambda ctx, output: (
            {"custom": "a|b\nc \\| d"} if (ctx.tag_name, "x" in output) == (tag, True) else None
        )
    )
    markdown = chowder.convert(TABLE.format("<p><u>x</u>"), visitor=visitor)
    assert [td.html for td in rendered(markdown).css("td")] == [
        "<td>a|b<br>c | d</td>",
        "<td>z</td>",
    ]


@pytest.mark.parametrize("changed", ["h", "a", "ha"])
def test_a_custom_row_stays_in_its_table(changed):
    def visit_table_row(ctx, cells, is_header):
        return {"custom": f"| {' | '.join(cells).upper()} |"} if cells[0] in changed else None

    markdown = chowder.convert(TABLE.format("a"), visitor=Visitor(visit_table_row=visit_table_row))
    assert texts(markdown, "th") == list("HI" if "h" in changed else "hi")
    assert texts(markdown, "td") == list("AZ" if "a" in changed else "az")


def test_custom_items_count_in_the_numbering():
    def visit_list_item(ctx, ordered, marker, text):
        return {"custom": f"{marker} {text.upper()}"} if text.startswith("b") else None

    markup = "<ol><li>a<li>b<ul><li>c</ul><li>d</ol>"
    markdown = chowder.convert(markup, visitor=Visitor(visit_list_item=visit_list_item))
    assert markdown == "1. a\n2. B\n   - C\n3. d\n"


@pytest.mark.parametrize(
    "markup",
    [
        "<h1>A <i>b</i></h1><p>c<br>d <a href=/e>f*</a> <img src=g alt=h></p><hr>",
        "<ol start=9><li>a<ul><li>b<li>c</ul><li>d</ol>",
        "<ul><li><p>a<p>b<li><pre>c\n\nd</pre></ul>",
        "<blockquote><p>a<blockquote><ul><li>b</ul></blockquote></blockquote>",
        TABLE.format("a|<b>b</b><br><code>c|</code>"),
    ],
)
def test_an_edited_output_keeps_the_structure(markup):
    expected = rendered(chowder.convert(markup).replace("c", "C")).html
    for depth in range(4):

        def visit_element_end(ctx, output, depth=depth):
            return {"custom": output.replace("c", "C")} if ctx.depth <= depth else None

        found = chowder.convert(markup, visitor=Visitor(visit_element_end=visit_element_end))
        assert rendered(found).html == expected


def test_handing_back_the_output_changes_nothing():
    markup = "<p><b>a,</b>b<br></p><a href=/c><h2>d</h2></a>"
    visitor = Visitor(visit_element_end=lambda ctx, output: {"custom": output})
    assert chowder.convert(markup, visitor=visitor) == chowder.convert(markup)


def test_the_output_of_a_line_break_fits_its_place():
    assert calls_to("visit_element_end", "a<br>b") == [("\\\n",)]
    assert calls_to("visit_element_end", "<h1>a<br>b")[0] == ("<br>",)


@pytest.mark.parametrize(
    ("markup", "tag", "expected"),
    [
        ("a <b>b</b> c", "b", "a c"),
        ("a<p>b</p>c", "p", "a\n\nc"),
        ("<ol><li>a<ul><li>b</ul><li>c</ol>", "ul", "1. a\n2. c"),
    ],
)
def test_skip(markup, tag, expected):
    for answer in ("skip", {"type": "skip"}):
        assert chowder.convert(markup, visitor=answering(tag, answer)) == expected + "\n"


@pytest.mark.parametrize(
    ("to", "markup", "tag", "expected"),
    [
        ("markdown", "a <u onclick=x>b*</u>", "u", "a <u>b&#42;</u>"),
        ("markdown", "<x-y id=a onclick=x>b<script>c</script></x-y>", "x-y", '<x-y id="a">b</x-y>'),
        ("markdown", "<a href=javascript:x>b</a>", "a", "<a>b</a>"),
        ("markdown", "a<div>*b*\n\nc</div>d", "div", "a\n\n<div>*b*\nc</div>\n\nd"),
        ("markdown", "<pre>a\n\nb</pre>", "pre", "<pre><code>a\n\nb</code></pre>"),
        ("markdown", "<blockquote><p>a\nb", "p", "> <p>a\n> b</p>"),
        ("markdown", "<ul><li>a <b>b</b></ul>", "li", "- a <b>b</b>"),
        ("djot", "a <u>`b</u>", "u", "a ``<u>`b</u>``{=html}"),
        ("djot", "<p>a", "p", "``` =html\n<p>a</p>\n```"),
        ("text", "a <u>b</u>", "u", "a <u>b</u>"),
    ],
)
def test_preserved_html(to, markup, tag, expected):
    for visitor in (preserving(tag), answering(tag, "preserve_html")):
        assert chowder.convert(markup, to, visitor=visitor) == expected + "\n"


@pytest.mark.parametrize(
    "markup",
    [
        "<ul><li><p>a</p><ul>",
        "<ul><li><span><p>a</p></span><ul>",
        "<ul><li><img src=a><ul>",
        "<ol><div><p>a</p></div>",
        "<ol><img src=a>",
        "<ol><dd><img src=a><code>b</code></dd>",
    ],
)
def test_preserved_html_does_not_take_in_the_next_item(markup):
    markdown = chowder.convert(markup + "<li><code>&lt;u&gt;", visitor=preserving("p", "img"))
    assert texts(markdown, "li code") == ["<u>"]


def test_preserved_media_follows_the_policy():
    markup = "<video src=/v title=V controls onplay=x></video><iframe src=/f title=F></iframe>"
    visitor = Visitor(
        visit_video=lambda *_: "preserve_html", visit_iframe=lambda *_: "preserve_html"
    )
    video = '<video src="/v" title="V" controls=""></video>'
    assert chowder.convert(markup, visitor=visitor) == video + " [F](/f)\n"
    framing = filters.Policy.default().extend(tags="iframe", attributes={"iframe": "src"})
    found = chowder.convert(markup, visitor=visitor, sanitize=framing)
    assert found == '[V](/v)\n\n<iframe src="/f" title="F"></iframe>\n'
    assert 'onplay="x"' in chowder.convert(markup, visitor=visitor, sanitize=False)


def test_a_player_that_is_let_through_becomes_the_usual_link():
    markup = "<p>See <video src=/v title=Tide></video>or <a href=/a><audio src=/b></audio></a>"
    visitor = Visitor(visit_video=lambda *_: None, visit_audio=lambda *_: None)
    assert chowder.convert(markup, visitor=visitor) == chowder.convert(markup)


@pytest.mark.parametrize("to", ["html", "xml"])
def test_markup_formats(to):
    visitor = Visitor(
        visit_strong=lambda ctx, text: {"custom": f"<em>{text}{ctx.escape('<')}</em>"},
        visit_emphasis=lambda ctx, text: "skip",
        visit_custom_element=lambda *_: "preserve_html",
    )
    markup = "<p><b>a&amp;</b><i>b</i><x-y onclick=c>d</x-y>"
    body = LexborHTMLParser(chowder.convert(markup, to, visitor=visitor)).css_first("p")
    assert [(node.tag, node.text()) for node in body.iter()] == [("em", "a&<"), ("x-y", "d")]
    assert "onclick" not in body.html


TAGS = "div p u b span x-y ul li blockquote pre h2 table tr td form code img br details".split()
MARKDOWN_TEXT = [
    *("\n\n", "\n", " ", "    ", "|", "`", "```", "\\", "word"),
    *(
        "[a](/text)",
        "![a](/text)",
        "[a]: /text\n",
        "&lt;a href=/text&gt;",
        "<u title='[a](/text)'>",
    ),
]


@pytest.mark.parametrize("seed", range(4))
def test_text_around_and_in_preserved_html_stays_text(seed):
    rng = random.Random(seed)
    pieces = [*(f"<{tag}>" for tag in TAGS), *(f"</{tag}>" for tag in TAGS), *MARKDOWN_TEXT * 2]
    for _ in range(150):
        markup = "".join(rng.choices(pieces, k=20)).replace("<img>", "<img src=i>")
        tags = rng.sample(TAGS, 3)
        options = rng.choice([{}, {"line_break": "spaces"}, {"wrap": 20}])
        markdown = chowder.convert(markup, visitor=preserving(*tags), **options)
        body = rendered(markdown)
        assert not body.css("a, img[src$=text]"), (markup, tags, markdown)
        assert body.text().count("word") == markup.count("word"), (markup, tags, markdown)


@pytest.mark.parametrize("part", range(4))
def test_any_answers_keep_real_pages_balanced(part):
    rng = random.Random(part)
    answers = [None] * 60 + ["skip", "preserve_html", {"custom": "a\nb"}]
    callbacks = dict.fromkeys(CALLBACKS, lambda *_: rng.choice(answers))
    del callbacks["visit_element_end"]
    for name, data in list(pages().items())[part::4]:
        events = filters.visit(chowder.stream(data), Visitor(**callbacks))
        assert len(list(filters.checked(events, name))) >= 6  # html, head and body


def test_a_visitor_that_only_looks_changes_nothing():
    names = "element_start element_end text link heading code_block list_item table_row iframe"
    visitor = Visitor(**{f"visit_{name}": lambda *_: None for name in names.split()})
    for name, data in list(pages().items())[::16]:
        assert chowder.convert(data, visitor=visitor) == chowder.convert(data), name
