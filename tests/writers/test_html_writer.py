import random

import pytest
from selectolax.lexbor import LexborHTMLParser

import chowder
from chowder import Comment, Doctype, End, Instruction, Raw, Start, Text, writers
from chowder._core.tags import RAW_TEXT_ELEMENTS
from tests.filters.sanitize.markup import element, fragment, odd_events, soup, text_of, to_html
from tests.shared import pages


@pytest.mark.parametrize(
    "markup",
    [
        '<p class="a" hidden="">x<br>y<img src="i"></p>',
        '<a title="&quot;&amp;&lt;&gt;&nbsp;\'">&amp;&lt;&gt;&nbsp;"\'©</a>',
        '<p title="&#13;">&#13;</p>',
        "<script>a<b&&c</script><style>a>b{}</style><xmp><b>&amp;</xmp>",
        "<script><!-- write('<script></script>') --></script>",
        "<textarea>&lt;b&gt;</textarea><title>&amp;</title>",
        "<pre>\n\nx</pre><textarea>\n\nx</textarea><listing>\n\n</listing><pre><b>\n</b></pre>",
        '<svg viewBox="0"><style>a&gt;b</style><link></link><a xlink:href="x"></a></svg>',
        "<template><td>x</td></template><noscript>&lt;<b>x</b></noscript>",
        '<!-- a -- b ---><?php echo 1; ?><o:p a"b="1" =c="2"></o:p>',
        "<plaintext><b>&amp;</plaintext>",
    ],
)
def test_serialized_markup_comes_back_as_it_was(markup):
    assert to_html(fragment(markup)) == markup


@pytest.mark.parametrize(
    "doctype",
    ["html", 'html PUBLIC "p"', 'html PUBLIC "p" "s"', "html SYSTEM 'a\"b'", 'x PUBLIC "" ""'],
)
def test_a_doctype_keeps_its_identifiers(doctype):
    assert to_html(chowder.stream(f"<!DOCTYPE {doctype}>")).startswith(f"<!DOCTYPE {doctype}><")


def test_noscript_is_raw_text_under_scripting():
    markup = "<noscript><b>&amp;</noscript>"
    assert to_html(fragment(markup, scripting=True), scripting=True) == markup


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('charset="gb2312"', 'charset="utf-8"'),
        ('charset="UTF-8"', 'charset="UTF-8"'),
        (
            'http-equiv="Content-Type" content="text/html; Charset=latin1; a=b"',
            'http-equiv="Content-Type" content="text/html; Charset=utf-8; a=b"',
        ),
        ('name="a" content="charset=latin1"', 'name="a" content="charset=latin1"'),
    ],
)
def test_the_declared_encoding_is_the_one_written(before, after):
    assert to_html(fragment(f"<meta {before}>")) == f"<meta {after}>"


def test_a_legacy_page_reads_the_same_once_saved():
    output = to_html(chowder.stream("<meta charset=koi8-r><p>море".encode("koi8-r")))
    assert text_of(chowder.stream(output.encode())) == "море"


@pytest.mark.parametrize("name", ["script", "style", "xmp", "iframe"])
def test_raw_text_cannot_end_its_element_however_it_is_cut(name):
    text = f"a</{name}x></{name.upper()} ><b>"
    for cut in range(len(text)):
        output = to_html(element(name, text[:cut], text[cut:]))
        assert output == f"<{name}>a</{name}x><\\/{name.upper()} ><b></{name}>"


def test_raw_text_is_guarded_across_pieces_of_output():
    pieces = list(writers.html(element("script", "x" * 300_000 + "</scr", "ipt>")))
    assert len(pieces) == 2
    assert pieces[0].endswith("x")
    assert "".join(pieces).endswith("x<\\/script></script>")


def test_any_script_text_stays_inside_its_element():
    generator = random.Random(1)
    parts = ["<", "/", "!", "-", "--", ">", " ", "script", "<script>", "</script>", "<!--", "-->"]
    for _ in range(2000):
        text = "".join(generator.choices(parts, k=generator.randrange(10)))
        output = to_html(element("script", text) + element("p", "after"))
        body = LexborHTMLParser("<body>" + output).body
        assert [node.tag for node in body.iter(include_text=True)] == ["script", "p"], text
        unguarded = LexborHTMLParser(f"<script>{text}</script>").css_first("script").text()
        if unguarded == text:
            assert body.css_first("script").text() == text


def test_tags_inside_an_element_that_holds_only_text_are_left_out():
    inner = [*element("style", "a"), Comment("c"), Text("<b>")]
    assert to_html(element("style", inner)) == "<style>a<b></style>"
    assert to_html(element("textarea", inner)) == "<textarea>a&lt;b&gt;</textarea>"


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([Comment("a--><b>--!>")], "<!--a-- ><b>--! >-->"),
        ([Comment("><b>")], "<!-- ><b>-->"),
        ([Instruction("a", "><b>")], "<?a &gt;<b&gt;?>"),
        ([Doctype("a><b")], "<!DOCTYPE a%3E<b>"),
        (element("a b>", attrs={"c d=e/": "1", "": "2"}), '<a_b_ c_d_e_="1" _="2"></a_b_>'),
        (element("!--"), "<x!--></x!-->"),
        (element("pre", "", "\nx"), "<pre>\n\nx</pre>"),
        (element("p", "\ud800"), "<p>\ufffd</p>"),
        (element("p", [Raw("<&>")]), "<p><&></p>"),
        (element("BR", namespace="") + element("link", "x", namespace="urn:a"), "<BR><link>x"),
        (element("Style", "a>b", namespace=""), "<Style>a>b</Style>"),
        ([Start("body"), End("body", attrs={"late": "1"})], "<body></body>"),
    ],
)
def test_made_up_events(events, expected):
    assert to_html(events) == expected


def test_made_up_events_never_gain_an_element():
    generator = random.Random(2)
    for _ in range(1500):
        events = odd_events(generator)
        marked = [Text(e.text + "<kelp>") if isinstance(e, Text) else e for e in events]
        if not any(isinstance(e, Start) and e.name in ("svg", "math", "frameset") for e in events):
            assert LexborHTMLParser(to_html(marked)).css_first("kelp") is None, events


def has_foreign_namesake(markup):
    """lexbor leaves the text of SVG's `style` and its like unescaped, as if it were HTML's."""
    starts = [event for event in chowder.stream(markup) if isinstance(event, Start)]
    return any(start.namespace != "html" and start.name in RAW_TEXT_ELEMENTS for start in starts)


def test_generated_markup_is_written_as_lexbor_writes_it():
    generator = random.Random(3)
    compared = 0
    for _ in range(1500):
        markup = soup(generator)
        # Where we depart from the standard on purpose, and `image`, which lexbor can lose.
        departs = ("&#13;", "\n", "<plaintext", "<!--", "<html", "<body", "<image")
        if not any(part in markup for part in departs) and not has_foreign_namesake(markup):
            compared += 1
            written = to_html(chowder.stream(markup)).replace('<meta charset="utf-8">', "", 1)
            assert written == LexborHTMLParser(markup).html, markup
    assert compared > 200


def test_real_pages_parse_back_to_the_same_text():
    for name, page in pages().items():
        events = list(chowder.stream(page))
        output = to_html(events)
        assert text_of(chowder.stream(output.encode())) == text_of(events), name
        assert LexborHTMLParser(output).root.text() == LexborHTMLParser(page).root.text(), name


def test_output_comes_before_the_input_ends():
    def endless():
        while True:
            yield from element("p", "kelp")

    for pretty in (False, True):
        assert 1000 < len(next(writers.html(endless(), pretty=pretty))) < 100_000


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="expected events, not markup"):
        to_html("<p>")


def test_escapes_are_found_at_any_place_in_a_run():
    """Runs are copied by the block where the input goes on after them, and else by the byte."""
    spelled = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\xa0": "&nbsp;", "\r": "&#13;", "©": "©"}
    for before in range(36):
        for character, escape in spelled.items():
            text, escaped = (
                f"{'a' * before}{each}{'b' * (before % 19)}" for each in (character, escape)
            )
            name = "n" * (before + 1)
            events = [Start("p", {name: text + '"'}), Text(text + '"'), End("p")]
            markup = f'<p {name}="{escaped}&quot;">{escaped}"</p>'
            assert to_html(events) == markup
            assert to_html(chowder.stream(markup * 2, fragment="div")) == markup * 2
