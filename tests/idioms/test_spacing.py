"""Words and lines that only CSS keeps apart."""

import pytest

import chowder
from tests.idioms.markup import is_left_alone, normalized

BLOCK = 'style="display:block"'
SHEET = "<link rel=stylesheet href=site.css>"
LINES = 'style="white-space:pre-wrap"'


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (f"a<span {BLOCK}>b</span>c", "a\n\nb\n\nc"),
        (f"<a href=/a {BLOCK}>a</a><a href=/b {BLOCK}>b</a>", "[a](/a)\n\n[b](/b)"),
        ('a<span style="display:flex;font-weight:bold">b</span>c', "a\n\n**b**\n\nc"),
        (f"<h1>a<span {BLOCK}>b</span></h1>", "# a b"),
        ('<span style="display:block;float:left">O</span>nce', "Once"),
        ('a<span style="display:inline-block">b</span>c', "abc"),
        ('a<span style="display:inline flex">b</span>c', "abc"),
    ],
)
def test_an_inline_element_styled_as_a_block(html, markdown):
    assert chowder.convert(html) == markdown + "\n"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (f"<div {LINES}>a\nb\n\nc</div>d\ne", "a\\\nb\n\nc\n\nd e"),
        ('<p style="white-space:pre-line">a <i>b\nc</i>', "a *b\\\nc*"),
        (f'<p {LINES}>a\n<span style="white-space:normal">b\nc</span>', "a\\\nb c"),
        (f"<div {LINES}><ul>\n<li>a\nb</li>\n<li>c</li>\n</ul>", "- a\\\n  b\n- c"),
        (f"<div {LINES}><pre>a\nb</pre>", "```\na\nb\n```"),
    ],
)
def test_line_ends_that_a_style_keeps(html, markdown):
    assert chowder.convert(html) == markdown + "\n"


def test_no_break_is_put_where_it_would_be_text():
    assert is_left_alone(f"<div {LINES}><textarea>a\nb</textarea><style>a\nb</style></div>")


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<span>A boat.</span><span class=credit>Ann Lee</span>", "A boat. Ann Lee"),
        ("<a href=/a>Share</a><a class=b href=/b>Tweet</a>", "Share Tweet"),
        ("<b>Ann Lee</b><time>3 May</time>", "Ann Lee 3 May"),
        (f"{SHEET}<b>Tides</b><em class=b>A short guide</em>", "Tides A short guide"),
        (f"{SHEET}<p><span class=a>On Git</span><span class=b>Hub alone</span>", "On GitHub alone"),
        ("<div style=display:flex><span>23.</span><span>06</span></div>", "23.06"),
        ("<div class=menu><a href=/a>guide</a><a href=/b>blog</a></div>", "guide blog"),
        ("<nav><a href=/a>guide</a><a href=/b>blog</a></nav>", "guide blog"),
        ("<div><a href=/a>Java</a><a href=/b>Script</a></div>", "JavaScript"),
        ("<a href=/a>Ann</a><a class=b href=/b>@ann</a>", "Ann @ann"),
        ("<a href=/a rel=tag>jam</a><a href=/b rel=tag>pears</a>", "jam pears"),
        ("<time>May</time><span class=dot></span><time>June</time>", "May June"),
        ("<a href=/a>Na</a><a class=b href=/b>Cl</a>", "NaCl"),
        ("<p><a href=/a>kilo</a><a class=b href=/b>gram</a>", "kilogram"),
        ("<span class=a>You</span><span class=b>Tube</span>", "YouTube"),
        ("<span class=a>O</span><span class=b>NCE UPON a time</span>", "ONCE UPON a time"),
        ("<span class=a>un</span><span class=b>done at last</span>", "undone at last"),
        ("<span>Java</span><span>Script is here</span>", "JavaScript is here"),
    ],
)
def test_elements_that_touch(html, text):
    assert chowder.convert(html, to="text") == text + "\n"


@pytest.mark.parametrize(
    "html",
    [
        "<code><span class=a>System.</span><span class=b>IO x</span></code>",
        "<code><a class=a href=/a>Java</a><a class=b href=/b>Script</a></code>",
    ],
)
def test_tokens_of_code_are_not_parted(html):
    assert "> " not in normalized(html)
