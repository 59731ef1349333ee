"""How text, styles, links and images are spelled."""

import pytest

from tests.writers.markdown.reading import render, write

BARE = [
    "snake_case and max_line_length",
    "3 * 4 - 2",
    "2*3",
    "Name* and Address*",
    "~5 to ~10",
    "a < b, x<y and AT&T",
    "it`s",
    "see [1] and [2]!",
    "C:\\Users\\me",
    "#hashtag",
    "1.5 litres",
    "-5 degrees",
    "a | b",
    "$5 and $10",
]


@pytest.mark.parametrize("text", BARE)
def test_harmless_punctuation_is_not_escaped(text):
    assert write(text.replace("&", "&amp;").replace("<", "&lt;")) == text + "\n"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("2*3*4", r"2\*3\*4"),
        ("__main__", r"\_\_main\_\_"),
        ("&lt;kbd&gt;", r"\<kbd>"),
        ("&amp;copy;", r"\&copy;"),
        ("[a](b)", r"[a\](b)"),
        ("[a]: b", r"\[a]: b"),
        ("1987. Wet", r"1987\. Wet"),
        ("a<br>2. b<br>1. c", "a\\\n2. b\\\n1\\. c"),
        ("a | b<br>-|-", "a | b\\\n\\-|-"),
        ("a<br>===", "a\\\n\\==="),
        ("<h2>C #</h2>", r"## C \#"),
        ("Go!<a href=/a>now</a>", r"Go\![now](/a)"),
        ("a\x1b[0mb", "a [0mb"),
    ],
)
def test_escapes(html, markdown):
    assert write(html) == markdown + "\n"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("a<b> b </b>c", "a **b** c"),
        ("<b>Note:</b>text", "**Note**:text"),
        ("港は<b>「静か」</b>でした", "港は「**静か**」でした"),
        ("<b>a&nbsp;</b>b", "**a**\xa0b"),
        ("<b>a<br></b>b", "**a**\\\nb"),
        ("<i>a</i><em>b</em>", "*ab*"),
        ("<i>a</i> <i>b</i>", "*a* *b*"),
        ("<b>a <strong>b</strong></b>", "**a b**"),
        ("<b>a</b><i>b</i>", "**a***b*"),
        ("a<b>!</b>b<b></b>", "a!b"),
        ("<b><a href=/a>a</a></b>s", "[**a**](/a)s"),
        ("<b><code>a</code></b>s", "<strong>`a`</strong>s"),
        ("<b><img src=/a></b>", "![](/a)"),
        ("<b><p>a</p><ul><li>b</ul></b>", "**a**\n\n- **b**"),
        ("<s>a</s><ins>b</ins> <mark>c</mark>", "~~a~~b **c**"),
        ("<kbd>Ctrl</kbd>+<kbd>C</kbd>", "`Ctrl`+`C`"),
        ("<code>a</code><code>b</code> <code>c</code>", "`ab` `c`"),
        ("<code>a <a href=/b>b</a></code>", "`a` [`b`](/b)"),
        ("<q>a <q>b</q></q>", "“a ‘b’”"),
        ("<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>", "漢(kan)"),
        ("10<sup>-6</sup> H<sub>2</sub>O", "10⁻⁶ H₂O"),
        ("x<sup>a+b</sup> 1<sup>st</sup> X<sup>®</sup>", "x<sup>a+b</sup> 1st X®"),
        ("a<sup><a href=#n>[1]</a></sup>", "a[[1]](#n)"),
        ("a<br><br>b<br>", "a\n\nb"),
        ("a<br>&nbsp;&nbsp;b", "a\\\n\xa0\xa0b"),
        ("<p>&nbsp;</p><p>\u200b</p>a", "a"),
        ("<svg><title>a</title><text>b</text><text>c</text></svg>", "b c"),
    ],
)
def test_styles(html, markdown):
    assert write(html) == markdown + "\n"


@pytest.mark.parametrize(
    ("html", "options", "markdown"),
    [
        ('<a href="/a b" title="c">d</a>', {}, '[d](/a%20b "c")'),
        ("<a href=/a title=b>b</a>", {}, "[b](/a)"),
        ("<a href=/a_(b)>c</a>", {}, "[c](/a_(b))"),
        ("<a href=/a></a><a>b</a><a href=''>c</a>", {}, "bc"),
        ("<a href=http://a.b/c_d_>http://a.b/c_d_</a>", {}, "<http://a.b/c_d_>"),
        ("<a href=mailto:a@b.c>a@b.c</a>", {}, "<a@b.c>"),
        ("<a href=http://a.b>http://a.b</a>", {"autolinks": False}, "[http://a.b](http://a.b)"),
        ("<a href=/a><h3>b</h3>c</a>", {}, "### [b](/a)\n\n[c](/a)"),
        ("<a href=/a>b<object><a href=/c>d</a></object>e</a>", {}, "[b](/a)[d](/c)[e](/a)"),
        ("<a href=/a>b</a>", {"links": "text"}, "b"),
        (
            "<a href=/a>b</a> [1] <a href=/a>c</a> <img src=/d title=e>",
            {"links": "reference"},
            '[b][1] \\[1\\] [c][1] ![][2]\n\n[1]: /a\n[2]: /d "e"',
        ),
        ("<a href=' Java\nScript:go()'>a</a>", {}, "a"),
        ("<a href=javascript:go()>a</a>", {"unsafe": True}, "[a](javascript:go())"),
        ("<a href='javascript&amp;colon;go'>a</a>", {}, "[a](javascript&amp;colon;go)"),
        ("<img src=/a alt='b [c]'>", {}, r"![b \[c\]](/a)"),
        ("a<img src=/b alt=c>d", {"images": "alt"}, "a c d"),
        ("a<img src=/b alt=c>", {"images": "none"}, "a"),
        ("<img src='data:image/png;base64,AA' alt=a>", {}, "a"),
        (
            "<img src='data:image/png;base64,AA'>",
            {"images": "data"},
            "![](data:image/png;base64,AA)",
        ),
        ("<img src='data:image/svg+xml,x' alt=a>", {"images": "data"}, "a"),
        ("<i>a</i> un<b>b</b>c", {"emphasis": "_"}, "_a_ un**b**c"),
        ("a<br>b", {"line_break": "spaces"}, "a  \nb"),
        ("x<sup>a+b</sup> <b><code>c</code></b>d", {"raw_html": False}, "x^(a+b) `c`d"),
        ("one two three - four <code>a b</code>", {"wrap": 9}, "one two\nthree -\nfour\n`a b`"),
        ("<ol><li>one two three", {"wrap": 9}, "1. one\n   two\n   three"),
    ],
)
def test_links_images_and_options(html, options, markdown):
    assert write(html, **options) == markdown + "\n"


def test_a_link_that_looks_like_a_definition_is_not_lost():
    assert "<code>a]: b</code></a>" in render(write("<a href=/c><code>a]: b</code></a>"))


@pytest.mark.parametrize(
    ("tex", "markdown"),
    [
        ("a_1 < b^2", "$a_1 < b^2$"),
        ("a&lt;b", "$a<b$"),
        ("a % note\n+ 5\\%", "$a + 5\\%$"),
        ("&lt;img src=x&gt; [a](b) $ `", "$< img src=x> [a] (b) \\$ ‘$"),
    ],
)
def test_maths(tex, markdown):
    assert write(f"<math class=tex>{tex}</math>") == markdown + "\n"


def test_maths_on_its_own_line_and_beside_dollars():
    assert write("a <math class=tex display=block>x\ny</math> b") == "a\n\n$$x y$$\n\nb\n"
    assert write("$5 <math class=tex>x</math>") == "\\$5 $x$\n"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<i>a </i><a href=/b><i>b</i></a><i>, c</i>", "*a [b](/b), c*"),
        ("<a href=/b><b>b</b></a><b>, c</b>", "**[b](/b), c**"),
        ("<i>a </i><a href=/b><b>b</b></a><i> c</i>", "*a* [**b**](/b) *c*"),
        ("<a href=/a title='Tide table'>tide table</a>", "[tide table](/a)"),
        ("<a href=#n><sup>a</sup></a> b<a href=#n><sup>c</sup></a>", "[a](#n) b[<sup>c</sup>](#n)"),
        ("<a href=/a title=Tides><img src=/t alt=Tides></a>", "[![Tides](/t)](/a)"),
        ("<img src=/t alt=T><a href=/a title=T><code>b</code></a>", '![T](/t)[`b`](/a "T")'),
        ("<img src=/t alt=Tides><a href=/a title=Tides>b</a>", '![Tides](/t)[b](/a "Tides")'),
        ("Meter<sup>TM</sup>", "Meter™"),
        ("<b>a</b> fall~ and _b", "**a** fall~ and _b"),
        ("*" * 77, "\\*" * 77),
        ("click <svg aria-label=Menu></svg> then", "click (Menu) then"),
        ("click <svg aria-label=Menu aria-hidden=true></svg> then", "click then"),
        ("<svg aria-label=Menu></svg> a", "a"),
    ],
)
def test_what_a_person_would_have_typed(html, markdown):
    assert write(html) == markdown + "\n"
