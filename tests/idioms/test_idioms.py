"""Images, embeds, permalinks and pasted documents."""

import re

import pytest

import chowder
from chowder import Start, filters
from tests.idioms.markup import is_left_alone, normalized, parse, spell

GIF = "data:image/gif;base64,R0lGOD"


def bare(html):
    """The result without attributes that only styled it, or the spans that held them."""
    return re.sub(r' (style|class|id|role|aria-\w+)="[^"]*"|</?span[^>]*>', "", normalized(html))


@pytest.mark.parametrize(
    ("html", "sources"),
    [
        (f'<img src="{GIF}" data-src="a.jpg">', "a.jpg"),
        ('<img src="small.jpg" data-lazy-src="a.jpg">', "a.jpg"),
        ('<img src="a.jpg" data-lazy="true" data-src="{{url}}.jpg">', "a.jpg"),
        ("""<img src=s.gif data-src='{"big":{"w":9,"src":"//b.c/a.jpg"}}'>""", "//b.c/a.jpg"),
        (r"""<img src=s.gif data-src='{"default": "https:\/\/b.c\/a"}'>""", "https://b.c/a"),
        ("""<img src=s.gif data-src='{"src":"{{url}}"}'>""", "s.gif"),
        ('<img srcset="s.jpg 320w, a,b.jpg 1024w, m.jpg 640w">', "a,b.jpg"),
        ('<img src="/blank.gif" data-srcset="s.jpg, a.jpg 1.5x">', "a.jpg"),
        ('<img src="a.jpg" srcset="big.jpg 2x">', "a.jpg"),
        ('<img src="blank.gif" srcset="">', "blank.gif"),
        (
            '<img src="lazy-river.jpg" data-src="lazy-river.jpg" srcset="b.jpg 2x">',
            "lazy-river.jpg",
        ),
        ('<picture><source srcset="b.webp"><img src="a.jpg"></picture>', "a.jpg"),
        ('<picture><source type="image/avif" srcset="b"><source srcset="a"><img></picture>', "a"),
        (f'<img src="{GIF}" data-src="a.jpg"> <noscript><img src="a.jpg"></noscript>', "a.jpg"),
        ('<noscript><img src="a.jpg"></noscript><img data-src="a-300x200.jpg">', "a.jpg"),
        (f'<img src="{GIF}" alt="x"><noscript><img src="a.jpg" alt="x"></noscript>', "a.jpg"),
        (
            '<a><img data-src="a.jpg" alt="x"></a><noscript><img src="b" alt="x"></noscript>',
            "a.jpg",
        ),
        ('<img src="a.jpg"><noscript><img src="b.jpg"></noscript>', "a.jpg b.jpg"),
        ('<img src="a.jpg">text<noscript><img src="a.jpg"></noscript>', "a.jpg a.jpg"),
        ('<picture><source srcset="a"><img><img src="blank.gif"></picture>', "a blank.gif"),
        ('<img src="star.png"><img src="star.png">', "star.png star.png"),
        ('<img src="a.jpg" hidden><noscript><img src="a.jpg"></noscript>', "a.jpg"),
        (f'<img src="{GIF}" data-src="a.jpg" width=1 height=1>', "a.jpg"),
        ('<amp-img src="a.jpg"><noscript><img src="a.jpg"></noscript></amp-img>', "a.jpg"),
    ],
)
def test_images(html, sources):
    events = filters.preset(filters.normalize(parse(html)))
    found = [event.get("src") for event in events if type(event) is Start and event.name == "img"]
    assert found == sources.split()


def test_an_emoji_is_text():
    assert normalized('a <img class="emoji" src="1f600.svg" alt="😀">') == "a 😀"
    assert is_left_alone('<img class="emoji" src="party.gif" alt=":party:">')


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<video src="a.mp4">Not supported</video>', '<a href="a.mp4">a.mp4</a>'),
        ('<audio title="Song"><source src="a.ogg"></audio>', '<a href="a.ogg">Song</a>'),
        ('<video src="blob:x"><source src="a.mp4"></video>', '<a href="a.mp4">a.mp4</a>'),
        ('<iframe src="about:blank" data-src="/map"></iframe>', '<a href="/map">/map</a>'),
        ('<iframe src="/a" hidden></iframe>', '<span hidden><a href="/a">/a</a></span>'),
        ('<a href="/p"><video src="a.mp4" title="Clip"></video></a>', '<a href="/p">Clip</a>'),
        (
            '<lite-youtube videoid="x" title="Talk"></lite-youtube>',
            '<a href="https://www.youtube.com/watch?v=x">Talk</a>',
        ),
        ("See<embed src=a.pdf>now.", 'See <a href="a.pdf">a.pdf</a> now.'),
        ("See <embed src=a.pdf>.", 'See <a href="a.pdf">a.pdf</a>.'),
    ],
)
def test_embeds_become_links(html, expected):
    assert (
        re.sub(" +", " ", normalized(html)).replace("> ", ">", "now" not in html).strip()
        == expected
    )


@pytest.mark.parametrize(
    "html",
    [
        '<iframe src="javascript:go()"></iframe>',
        '<iframe src="/count" width="0" height="0"></iframe>',
        '<iframe src="https://www.googletagmanager.com/ns.html"></iframe>',
        '<video><a href="a.mp4">Download</a></video>',
    ],
)
def test_embeds_with_nothing_to_show(html):
    assert is_left_alone(html)


def test_spared_embeds():
    html = '<video src="a.mp4"></video>'
    assert normalized(html, spare=["video"]) == html
    with pytest.raises(TypeError, match="spare"):
        filters.normalize([], spare="video")


@pytest.mark.parametrize(
    "html",
    [
        '<h2 id="i">Install<a class="headerlink" href="#i" title="Permalink">¶</a></h2>',
        '<h2><a href="#i">#</a>Install</h2>',
        '<h2 id="i">Install<a class="hash-link" href="/docs/page#i">&#8203;</a></h2>',
        '<h2><a class="anchor" href="#i"><svg><title>link</title></svg></a>Install</h2>',
        '<h2 id="i"><a href="#i">Install</a></h2>',
        '<h2 id="é"><a href="#%C3%A9">Install</a></h2>',
        '<h2><a class="toc-backref" href="#id3">Install</a></h2>',
        '<h2>Install</h2><a class="sl-anchor-link" href="#i"><b class="sr-only">Section</b></a>',
        '<h2>Install<span class="mw-editsection">[<a href="/edit">edit</a>]</span></h2>',
    ],
)
@pytest.mark.parametrize("base", [None, "https://example.com/page"])
def test_permalinks(html, base):
    result = spell(filters.normalize(filters.absolute_urls(parse(html), base)))
    assert re.sub(r' id="."', "", result) == "<h2>Install</h2>"


@pytest.mark.parametrize(
    "html",
    [
        '<h2 id="a">Notes<a href="#b">1</a><a href="#c">*</a></h2>',
        '<h2 id="a"><a href="/other#a">Elsewhere</a></h2>',
        '<h2><a href="#top"><img src="logo.png"></a></h2>',
        '<p><a href="#s1">§</a> <a class="anchor" href="#s2">Second part</a></p>',
    ],
)
def test_other_links_to_fragments(html):
    assert is_left_alone(html)


def test_a_heading_may_be_called_link():
    html = '<h2 id="link"><a class="heading-link" href="#link">Link</a></h2>'
    assert normalized(html) == '<h2 id="link">Link</h2>'


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<b style="font-weight:normal"><p>a</p></b>', "<p>a</p>"),
        ('<span style="font-weight:700;font-style:italic">a</span>', "<strong><em>a</em></strong>"),
        ('<span style="text-decoration:underline line-through">a</span>', "<s>a</s>"),
        ('<span style="vertical-align:super">a</span>', "<sup>a</sup>"),
        (
            "<span style=\"font-family:'Courier New';white-space:pre-wrap\">a</span>",
            "<code>a</code>",
        ),
        ('<span style="font-family:Courier">a</span>', "a"),
        ('<span style="mso-bidi-font-weight:bold;font-weight:400">a</span>', "a"),
        ("<b style='mso-bidi-font-weight:normal'>a</b>", "<b>a</b>"),
        ('<h2><span style="font-weight:bold">a</span></h2>', "<h2>a</h2>"),
        ('<p class="MsoTitle">a</p>', "<h1>a</h1>"),
        (
            '<li role="checkbox" aria-checked="true">'
            '<img src="x" aria-roledescription="checkbox">a',
            '<li><input type="checkbox" checked>a</li>',
        ),
    ],
)
def test_styles(html, expected):
    assert bare(html) == expected


def test_alignment_becomes_an_attribute():
    html = '<table><tr><td align="left" style="text-align: right">a<td style="float:left">b'
    assert '<td align="right">a</td><td>b</td>' in bare(html)


def item(level, marker, text, name="l0"):
    return (
        f"<p class=MsoListParagraph style='mso-list:{name} level{level} lfo1'><![if !supportLists]>"
        f"<span><span style='mso-list:Ignore'>{marker}<span>&nbsp; </span></span></span><![endif]>"
        f"{text}</p>"
    )


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (
            "\n".join([item(1, "·", "a"), item(2, "o", "b"), item(2, "o", "c"), item(1, "·", "d")]),
            "<ul><li>a<ul><li>b</li><li>c</li></ul></li><li>d</li></ul>",
        ),
        (
            item(1, "3.", "a") + item(2, "b.", "b") + "<p>c</p>",
            '<ol start="3"><li>a<ol type="a" start="2"><li>b</li></ol></li></ol><p>c</p>',
        ),
        (
            item(1, "1.", "a") + item(1, "1.", "b", "l1"),
            "<ol><li>a</li></ol><ol><li>b</li></ol>",
        ),
        (item(1, "Step 1:", "a"), "<ul><li>Step 1: a</li></ul>"),
        (
            "<p style='mso-list:l0 level1'><!--[if !supportLists]-->1. <!--[endif]-->a</p>",
            "<ol><li>a</li></ol>",
        ),
        (
            '<ul class="lst-kix_a-0"><li>a</ul><ul class="lst-kix_a-1"><li>b</ul>'
            '<ul class="lst-kix_a-0"><li>c</ul>d',
            "<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>d",
        ),
    ],
)
def test_flat_lists(html, expected):
    assert bare(html) == expected


def test_a_document_exported_from_google_docs():
    sheet = "<style>ol{margin:0;padding:0}table td,table th{padding:0}.c1{font-weight:700}</style>"
    html = (
        '<p class="c2 title">T</p><span class="c0 c1">a</span>'
        '<a href="https://www.google.com/url?q=https://example.com/%3Fx&amp;sa=D">b</a>'
    )
    expected = '<h1>T</h1><strong>a</strong><a href="https://example.com/?x">b</a>'
    assert bare(sheet + html) == sheet + expected


@pytest.mark.parametrize(
    ("html", "sources"),
    [
        ("<img src=l alt=a><img src=d alt=a class=only-dark>", ["l"]),
        ("<div class=dark-image><img src=d alt=a></div> <div><img src=l alt=a></div>", ["l"]),
        ("<img src=l alt=a><img src=d alt=b class=only-dark>", ["l", "d"]),
        ("<img src=l alt=a>b<img src=d alt=a class=only-dark>", ["l", "d"]),
        ("<img src=d alt=a class=only-dark><img src=l alt=a hidden>", ["d", "l"]),
        ("<img src=d alt=a class=only-dark><img src=e alt=a class=only-dark>", ["e"]),
    ],
)
def test_a_picture_for_the_dark_theme_goes_if_it_has_a_twin(html, sources):
    assert re.findall(r'src="(\w)"', normalized(html)) == sources


def test_a_shadow_root_is_content_and_other_templates_are_not():
    assert normalized("<p><template shadowrootmode=open><b>a</b></template>") == "<p><b>a</b></p>"
    assert is_left_alone("<template><b>a</b></template>")


def test_a_wiki_box_loses_its_links_to_view_and_edit_it():
    assert (
        normalized("<div class=navbar-mini><a href=/v>v</a><a href=/e>e</a></div>Tides") == "Tides"
    )


def test_tabs_that_an_earlier_rule_has_made_a_row():
    rows = "<div role=row>a</div><div class=tabbed-set>b</div><div role=row>c</div>"
    assert [c for c in chowder.convert(f"<div role=grid>{rows}</div>") if c.isalpha()] == [*"abc"]
