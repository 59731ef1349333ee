"""Main content. In the pages here, KEEP marks what must stay and JUNK what must go."""

import itertools
import random
import re

import pytest

import chowder
from asv_benchmarks import score_main_content as scoring
from chowder import End, Start, Text, filters
from chowder.errors import LimitError
from chowder.limits import Limits
from tests.filters.main_content import shapes as own_shapes
from tests.filters.main_content import sites
from tests.filters.main_content.sites import TITLE, links
from tests.shared import pages, shared_path, shared_tool

SENTENCES = {
    "en": "The tide went out at dawn, and the boats lay on their sides in the mud all day. ",
    "de": "Bei Tagesanbruch kam die Ebbe, und die Boote lagen den ganzen Tag im Schlick. ",
    "ru": "На рассвете начался отлив, и лодки весь день пролежали на боку в иле у причала. ",
    "zh": "清晨退潮之后，渔船整天都侧躺在港口的泥滩上。",
    "ja": "夜明けに潮が引き、船は一日中泥の上に横たわっていた。",
    "ko": "새벽에 썰물이 지자, 배들은 하루 종일 갯벌에 누워 있었다. ",
    "th": "น้ำลงตอนรุ่งสาง และเรือก็นอนตะแคงอยู่ในโคลนที่ท่าเรือตลอดทั้งวันจนกระทั่งค่ำ ",
}


def semantic(content, say):
    return (
        f"<header><a href='/'>JUNK</a><nav>{links()}</nav></header><main>{content}</main>"
        f"<aside><h2>JUNK</h2><p>JUNK {say}{say}</p>{links()}</aside><footer><p>JUNK {say}</footer>"
    )


def named(content, say):
    return (
        f"<div id=topMenu>{links()}</div><div class='wrap content-sidebar-wrap'>"
        f"<div class='left has-sidebar'>{content}</div>"
        f"<div id=sidebar><p>JUNK {say}{say}</p>{links()}</div></div>"
        f"<div class=site-footer><p>JUNK {say}</div>"
    )


def nameless(content, say):
    return f"<div>{links()}</div><div><div>{content}</div></div><div>{links()}<p>JUNK 2024</div>"


def tabled(content, say):
    return (
        f"<table><tr><td>{links()}<td><font size=2>{content}</font>"
        "<tr><td colspan=2><a href=/c>JUNK contact</a></table>"
    )


def article(say):
    return f"""<article><header><h1>{TITLE}</h1><div class=byline>JUNK by A. Writer</div></header>
    <div class=share-bar><a href='https://a.example/share'>JUNK</a></div>
    <div class=entry-content><p>KEEP {say * 3}<h2>KEEP</h2><p>KEEP {say * 2}
    <figure><img src=a.png alt=''><figcaption>KEEP</figcaption></figure>
    <table><tr><th>KEEP<th>KEEP<tr><td><a href=/1>KEEP</a><td>4.5</table>
    <pre><span class=comment># KEEP</span></pre><p>KEEP {say * 3}<ul><li>KEEP<li>KEEP</ul>
    <div class=social-embed><blockquote>KEEP<footer>KEEP</footer></blockquote></div>
    <p>Read more: <a href=/2>JUNK another story</a><p>KEEP {say * 2}
    <h3>Related posts</h3>{links(3)}</div></article>
    <div id=comments><ol>{f"<li class=comment><a href=/u>JUNK</a><p>JUNK {say * 4}" * 9}</ol>
    </div>"""


def short_article(say):
    teaser = f"<div><h3><a href=/t>JUNK other news of the day</a></h3><p>JUNK {say}</div>"
    return f"""<div class=post><h1>{TITLE}</h1><p>KEEP {say * 2}<p>KEEP {say * 2}</div>
    <div class=related>{teaser * 6}</div>"""


def unnamed_comments(say):
    comment = f"<li><div><a href=/u>JUNK reader</a></div><p>JUNK {say * 3}"
    return f"""<div><h1>{TITLE}</h1><p>KEEP {say * 3}<p>KEEP {say * 3}</div>
    <div><h3>12 comments</h3><ol>{comment * 12}</ol></div>"""


def broken_lines(say):
    return f"<h1>{TITLE}</h1>KEEP {say * 2}<br><br>KEEP {say * 3}<br>KEEP<br><br>KEEP {say}"


def split_article(say):
    part = f"<div class=block><div class=text><p>KEEP {say * 2}<p>KEEP {say * 2}</div></div>"
    return f"<h1>{TITLE}</h1><div>{part}<div class=ad-slot>JUNK</div>{part}{part}</div>"


def forum(say):
    def post(times):
        return (
            "<div class='post bg'><div class=profile><a href=/u>sailor</a> Posts: 12</div>"
            f"<div class=postbody><div class=content>KEEP {say * times}</div>"
            "<div class=signature>JUNK</div></div></div>"
        )

    return f"<h1>{TITLE}</h1><div>{''.join(map(post, [9, 0, 1, 1, 0, 2]))}</div>"


def thread_of_comments(say):
    comment = f"<div class=comment><a href=/u>sailor</a><div class=comment-body>KEEP {say}</div>"
    return f"<h1>{TITLE}</h1><div class=comments>{f'{comment}{comment}</div></div>' * 4}</div>"


def question(say):
    answer = f"<div class=answer><div><p>KEEP {say}<pre>KEEP()</pre></div><a href=/u>ann</a></div>"
    return f"""<div itemscope itemtype='https://schema.org/QAPage'><h1>{TITLE}</h1>
    <div class=question><div><p>KEEP {say * 6}<p>KEEP {say * 3}</div></div>
    <div id=answers><h2>2 answers</h2>{answer * 2}</div></div>"""


def manual(say):
    return f"""<section id=tides><h1>{TITLE}</h1><p>KEEP {say * 3}
    <section id=usage><h2>Usage</h2><p>KEEP {say * 2}<pre>KEEP</pre>
    <aside class=note>KEEP</aside></section>
    <section id=comments><h2>Comments</h2><p>KEEP {say}</section>
    <section id=menus><h2>Menus</h2><pre>KEEP</pre></section>
    <section id=see-also><h2>See also</h2><ul><li><a href=/a>KEEP</a><li><a href=/b>KEEP</a></ul>
    </section></section>"""


def blog_index(say):
    card = f"<article class=card><h2><a href=/p>KEEP a post</a></h2><p>KEEP {say * 2}</article>"
    return f"<h1>{TITLE}</h1><div>{card * 8}</div><div class=pagination><a href=/2>JUNK</a></div>"


def catalogue(say):
    card = "<li class=item><a href=/p><img src=p.png alt=''>KEEP oilskin jacket</a><b>KEEP 49</b>"
    return f"<h1>{TITLE}</h1><div><p>KEEP {say * 3}</div><ul>{card * 24}</ul>"


def product(say):
    rows = "<tr><th>KEEP weight<td>KEEP 2 kg" * 5
    return f"""<div class=product><div class=summary><h1>{TITLE}</h1><p class=price>KEEP 49
    <ul><li>KEEP waterproof<li>KEEP light</ul></div>
    <div class=description><p>KEEP {say * 3}<p>KEEP {say * 2}</div>
    <div class=specs><h2>KEEP</h2><table>{rows}</table></div></div>
    <div class=related-products>{links()}</div>"""


KINDS = [
    *(article, short_article, unnamed_comments, broken_lines, split_article),
    *(forum, thread_of_comments, question, manual, blog_index, catalogue, product),
]


def main_text(html, **options):
    return chowder.convert(html, "text", main_content=True, **options)


def lost_and_leaked(html):
    """The marks are numbered, as a real page seldom says the same thing twice."""
    head, end, body = html.partition("</title>")
    numbers = itertools.count()
    body = re.sub("(KEEP|JUNK)(?! Low)", lambda mark: f"{mark[0]}{next(numbers)}x", body)
    text = main_text(head + end + body)
    lost = [mark for mark in re.findall(r"KEEP\d+x|KEEP Low", body) if mark not in text]
    return lost, re.findall(r"JUNK\d+x", text)


# On these, the model may take unnamed links, or other products, for more of the content.
LEAKY = {"catalogue nameless", "product_in_sections", "board_of_tables", "link_aggregator"}


def check_page(name, html, language):
    lost, leaked = lost_and_leaked(html)
    assert not lost, language
    assert not leaked or name in LEAKY, language


@pytest.mark.parametrize("frame", [semantic, named, nameless, tabled])
@pytest.mark.parametrize("kind", KINDS)
def test_kinds_of_page_in_several_scripts(kind, frame):
    for language, say in SENTENCES.items():
        check_page(
            f"{kind.__name__} {frame.__name__}", sites.HEAD + frame(kind(say), say), language
        )


@pytest.mark.parametrize("lengths", sites.THREADS, ids=str)
@pytest.mark.parametrize("forum", sites.FORUMS)
def test_a_thread_keeps_each_post_and_its_author(forum, lengths):
    for language, say in SENTENCES.items():
        check_page(forum.__name__, forum(say, lengths), language)
        assert main_text(forum(say, lengths)).count("sailor") >= len(lengths)


@pytest.mark.parametrize("site", sites.SITES)
def test_shops_services_listings_and_blogs(site):
    for language, say in SENTENCES.items():
        check_page(site.__name__, site(say), language)


SAY = SENTENCES["en"]
PROSE = f"<p>KEEP {SAY * 3}</p>" * 3


@pytest.mark.parametrize(
    "html",
    [
        f"<body hidden>{PROSE}",
        f"<div hidden>{semantic(PROSE, SAY)}</div>",
        f"<p>Loading</p><div style='display:none'><div hidden>{PROSE}</div></div>",
        f"<div style='visibility:hidden'><h1>KEEP</h1><div>{PROSE}</div></div>",
        PROSE.replace("<p>", "<p hidden>"),
        "<div hidden><span hidden>KEEP</span></div>",
        f"<dialog>{PROSE}</dialog>",
        f"<noscript>{PROSE}</noscript>",
        f"<footer>{PROSE}</footer>",
        "<nav><a href=/>KEEP</a></nav>",
        "<div class=sidebar>KEEP</div>",
        f"<form>{PROSE}</form>",
        "KEEP",
    ],
)
def test_never_nothing(html):
    assert main_text(html).count("KEEP") == html.count("KEEP")


def test_a_page_of_one_picture_keeps_it():
    assert "a.png" in chowder.convert("<img src=a.png>", main_content=True)


def test_what_is_hidden_within_shown_content_is_left_to_the_preset():
    html = f"<article>{PROSE}<p hidden>Later.</p></article>"
    assert "Later" not in main_text(html)
    assert "Later" in main_text(html, preset="lenient")


def test_a_hidden_block_does_not_outweigh_a_shown_article():
    html = f"<div hidden><p>JUNK {SAY * 20}</div><article>{PROSE}</article>"
    assert "JUNK" not in main_text(html)


def test_words_around_a_dropped_block_stay_apart():
    html = f"<div>{SAY * 4}before<div class=advert>JUNK</div>after {SAY * 4}</div>"
    assert re.search(r"before\s+after", main_text(html))


def test_sources_stay_and_links_to_the_same_site_go():
    html = f"""<link rel=canonical href='https://www.a.example/x'><article>{PROSE}
    <ul><li><a href='https://b.example/'>source</a></ul>{PROSE}
    <ul><li><a href='https://a.example/y'>JUNK</a></ul></article>"""
    text = main_text(html)
    assert "source" in text
    assert "JUNK" not in text


@pytest.mark.parametrize("kind", KINDS)
def test_a_base_url_changes_nothing_that_is_kept(kind):
    html = named(kind(SAY).replace("<h2>KEEP</h2>", "<h2><a href='#k'>KEEP</a></h2>"), SAY)
    assert main_text(html, base_url="https://a.example/x") == main_text(html)


def test_the_document_keeps_its_head_and_a_fragment_gets_none():
    events = chowder.stream(f"<!doctype html><html lang=en><title>T</title><nav>x</nav>{PROSE}")
    assert chowder.render(filters.main_content(events), "html") == (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>T</title></head>'
        f"<body>{PROSE}</body></html>"
    )
    fragment = [Start("p"), Text("a"), End("p")]
    assert list(filters.main_content(fragment)) == fragment
    assert list(filters.main_content([])) == []


def test_the_limit_counts_the_body_but_not_its_scripts():
    limits = Limits(size=2000)
    scripted = f"<p>a</p><script>{'x' * 5000}</script>"
    assert Text("a") in filters.main_content(chowder.stream(scripted), limits=limits)
    with pytest.raises(LimitError, match="main content"):
        list(filters.main_content(chowder.stream(PROSE * 9), limits=limits))
    with pytest.raises(TypeError, match="limits"):
        filters.main_content([], limits=5)


def test_a_script_with_elements_in_it_goes_whole():
    script = [Start("script"), Start("b"), Text("b"), End("b"), End("script")]
    line = [Start("p"), Text("a"), End("p")]
    assert list(filters.main_content(line + script)) == line


def test_generated_pages_stay_balanced_and_never_lose_everything():
    starts = """div p nav aside main article h1 h2 ul li table td a span pre blockquote figure form
    div+hidden span+hidden div+class=comment div+class=post span+class=share a+href=/x b+id=ad svg
    div+class=caption section+id=word""".split()
    rng = random.Random(6)
    for _ in range(400):
        parts = ["word"]
        for start in rng.choices(starts, k=rng.randrange(30)):
            name = start.partition("+")[0]
            parts += rng.choice(
                [[f"<{start.replace('+', ' ')}>"], [f"</{name}>"], [f"<{name}>", "word"], [SAY]]
            )
        html = "".join(parts)
        events = filters.checked(filters.main_content(chowder.stream(html)))
        assert chowder.render(filters.preset(events, "standard"), "text").strip(), html


def test_depth_needs_no_recursion():
    depth = 5000
    level = [Start("div", {"class": "a"}), Start("p"), Text(SAY), End("p")]
    events = level * depth + [End("div")] * depth
    assert list(filters.checked(filters.main_content(events))).count(Text(SAY)) == depth


def test_shapes_keep_their_text():
    shapes = shared_tool("shapes")
    for name, shape in shapes.SHAPES.items():
        page = b"".join(shape(20_000))
        text = main_text(page)
        assert text.count(shapes.VISIBLE) >= max(1, page.count(b"kelp") - 2), name
        assert shapes.HIDDEN not in text, name


@pytest.mark.parametrize("name", own_shapes.SHAPES)
def test_awkward_shapes_keep_their_prose(name):
    assert "kelp" in main_text(own_shapes.page(name, 40_000))


def test_articles_against_their_labelled_text():
    scores = [
        scoring.precision_and_recall(scoring.chowder_text(page), expected)
        for _, page, expected in scoring.read_articles(shared_path("data/articles"))
    ]
    assert scoring.averaged(scores)[0] >= 0.95


BODIES = {
    "github": ".markdown-body",
    "mdn": "main",
    "react": "article",
    "wikipedia": "#bodyContent",
}
FURNITURE = "nav, aside, [role=navigation], .sidebar, .article-footer"


def test_reference_pages_keep_every_section_table_and_code_block():
    def parts(events):
        found = filters.subtrees(filters.preset(events, "standard"), "h2, h3, h4, table, pre")
        return [" ".join(part.to_text().split()) for part in found]

    for name, page in pages("reference-pages").items():
        body = filters.select(chowder.stream(page), BODIES[name.partition("-")[0]])
        expected = parts(filters.normalize(filters.drop(body, FURNITURE + ", .mw-editsection")))
        kept = parts(filters.main_content(filters.normalize(chowder.stream(page))))
        assert len(expected) > 2
        assert list(itertools.filterfalse(kept.__contains__, expected)) == [], name


def test_the_entries_of_a_blog_keep_their_titles():
    say = "The ferry sails at dawn when the tide allows it, and comes back before the evening. "
    entries = "".join(
        f"<article><header><h2><a href=/{n}>Entry {n}</a></h2><time>May {n}</time></header>"
        f"<p>{say}{n}</p></article>"
        for n in range(1, 5)
    )
    page = f"<meta name=generator content='Docusaurus v3'><nav><a href=/>Home</a></nav>{entries}"
    text = chowder.convert(page, main_content=True)
    assert all(f"## [Entry {n}](/{n})" in text for n in range(1, 5))
