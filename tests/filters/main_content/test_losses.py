"""What a reader would miss, though its name, its shape or its place speaks against it."""

import re

import pytest

import chowder
from tests.filters.main_content.sites import links
from tests.shared import shared_path

TEXTS = [
    "The lock opens two hours before high water, and shuts again when the sill begins to dry.",
    "Boats that draw over two metres should call ahead, since the keeper must sound the gate.",
    "In winter the basin is drained for a week, and every mooring chain is lifted and checked.",
    "Nobody may fish from the gates, though the steps on the north side are open to everyone.",
]
ONE, TWO, THREE, FOUR = (f"<p>{text} {text[:-1].lower()}, they say.</p>" for text in TEXTS)


def page(content, head=""):
    return f"""<title>The lock | Harbour</title>{head}<nav>{links()}</nav>
    <div><h1>The lock</h1>{content}</div><footer><p>JUNK All rights reserved.</footer>"""


def markdown(html, **options):
    return chowder.convert(html, main_content=True, **options)


@pytest.mark.parametrize(
    "part",
    [
        "<p id=9c41e7d2-03ab-4f1e-ad3c-55e0b1c2d3f4>KEEP the key dry.",
        "<section id=related-work><h2>Related work</h2><p>KEEP Older locks had one gate.</section>",
        "<div id=SHARE-LOCKS><h2>Share locks</h2><p>KEEP Two may pass at once.</div>",
        f"<h2>Comments</h2><p>KEEP {TEXTS[0][::-1]}",
        "<p>KEEP which may also be written as</p><pre>KEEP</pre>",
        "<table><tr><th>KEEP<th>Share<tr><td><a href=/a>KEEP</a><td>4<tr><td>Login<td>KEEP</table>",
        "<ul><li>KEEP<li class=ad>KEEP<li>KEEP subscribe</ul>",
        "<table><tr><td><a class='btn button' href='https://b.example/'>KEEP Confirm</a></table>",
        "<div class=cta><a class=button href=/confirm>KEEP Confirm</a></div>",
        "<table class=comments-table><tr><th>Day<th>Note<tr><td>Monday<td>KEEP calm</table>",
        "<p>These are shut:</p><ul><li><a href=/1>KEEP North</a><li><a href=/2>KEEP South</a></ul>",
        "<button class=zoom><img src=KEEP.jpg alt=''></button>",
        "<div class=social-embed><blockquote>KEEP<footer>KEEP</footer></blockquote></div>",
        "<aside class=note>KEEP Mind the step.</aside>",
    ],
)
def test_a_part_of_a_text_stays(part):
    output = markdown(page(ONE + TWO + part + THREE + FOUR))
    assert (output.count("KEEP"), output.count("JUNK")) == (part.count("KEEP"), 0)


def test_the_lead_picture_stays_with_its_caption():
    lead = "<div class=hero><img src=KEEP.jpg alt=''><div class=caption>KEEP The gates</div></div>"
    assert markdown(page(f"{lead}<div>{ONE}{TWO}{THREE}</div>")).count("KEEP") == 2


@pytest.mark.parametrize(
    "opening",
    [
        "<p class=standfirst>KEEP A year at the gates</p>",
        "<aside><h2>Ingredients</h2><ul><li>KEEP oats<li>salt</ul></aside>",
        "<div class=field-label-hidden><img src=KEEP.jpg alt=''></div>",
    ],
)
def test_what_stands_between_the_title_and_the_text_stays(opening):
    assert "KEEP" in markdown(page(f"{opening}<div>{ONE}{TWO}{THREE}</div>"))


def test_a_picture_over_the_title_stays_unless_it_is_a_logo():
    above = "<a href=/><img src=JUNK.png alt=''></a><div class=hero><img src=KEEP.jpg alt=''></div>"
    output = markdown(page(ONE + TWO + THREE).replace("<div><h1>", f"{above}<div><h1>"))
    assert ("KEEP" in output, "JUNK" in output) == (True, False)


def test_facts_under_the_title_are_not_given_up_for_longer_opinions():
    opinions = "".join(
        f"<div class=item><b>Ann</b>{each}</div>" for each in (ONE, TWO, THREE, FOUR)
    )
    html = page(f"<ul><li>KEEP 1889<li>KEEP Open</ul></div><div><h2>Opinions</h2>{opinions}")
    assert markdown(html).count("KEEP") == 2


@pytest.mark.parametrize("generator", ["Doxygen 1.9", "DocBook XSL Stylesheets", "javadoc/Writer"])
def test_a_generated_manual_keeps_its_labels_and_links(generator):
    content = f"""{ONE}<div class=deprecation-comment>KEEP Call open.</div>{TWO}<h2>See also</h2>
    {links(3, "KEEP")}<p>KEEP Since 1.2"""
    found = chowder.Metadata()
    output = markdown(page(content, f"<meta name=generator content='{generator}'>"), metadata=found)
    assert (output.count("KEEP"), output.count("JUNK"), found.page_type) == (5, 0, "documentation")


def test_a_title_that_is_a_div_becomes_a_heading():
    html = f"<title>Locks: Gate Reference</title><div>Gate Reference</div><div>{ONE}{TWO}"
    assert markdown(html).startswith("# Gate Reference\n")


def test_a_paper_with_no_site_around_it_is_kept_whole():
    html = f"""<title>The lock</title><article class=with-authors><h1>The lock</h1>
    <div class=author>KEEP Ann</div>{ONE}{TWO}<h2>References</h2>{links(2, "KEEP")}</article>"""
    assert markdown(html).count("KEEP") == 3


def test_posts_stay_apart_under_their_author_date_and_score():
    posts = [
        f"""<div class=answer><div class=vote-count>{score}</div><div itemprop=text>{text}</div>
        <div class=info><time>May {score}, 2024</time>
        <a href=/users/{name}>{name}</a></div></div>"""
        for name, score, text in [("ann", 7, ONE), ("bo", 12, TWO), ("cy", 3, THREE)]
    ]
    head = '<script type=application/ld+json>{"@type": "QAPage"}</script>'
    parts = re.split("^## (.*)\n", markdown(page("".join(posts), head)), flags=re.MULTILINE)
    assert parts[1::2] == [
        "ann · May 7, 2024 · ▲ 7",
        "bo · May 12, 2024 · ▲ 12",
        "cy · May 3, 2024 · ▲ 3",
    ]
    assert all(text in part for text, part in zip(TEXTS, parts[2::2], strict=False))


def test_a_byline_is_not_the_editors_nor_a_score_the_authors_reputation():
    def card(verb, day, name):
        return f"""<div class=user-info><div>{verb} <time>May {day}, 2024</time></div>
        <div><a href=/users/{name}>{name}</a></div><div class=reputation-score>900</div></div>"""

    posts = [
        f"""<div class=answer><div class='vote-count fs-body'>4</div><div itemprop=text>{text}</div>
        {card("edited", 9, "ed")}{card("answered", 7, "ann")}</div>"""
        for text in (ONE, TWO, THREE)
    ]
    head = '<script type=application/ld+json>{"@type": "QAPage"}</script>'
    assert markdown(page("".join(posts), head)).count("## ann · May 7, 2024 · ▲ 4\n") == 3


def test_a_hover_card_leaves_its_sentence():
    card = f"<span class=hovercard>{'<a href=/s>JUNK story</a>' * 3}</span>"
    line = f"<p>The keeper, <a href=/ann>Ann</a>{card}, has worked the gates for years. {TEXTS[3]}"
    assert "keeper, Ann, has" in markdown(page(ONE + TWO + line + THREE), links="text")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("latexml/1505.04714", "article"),
        ("notion/blocks", "article"),
        ("notion/formatting", "article"),
        ("email/receipt", ".discount, .body-action"),
        ("email/welcome", ".body-action"),
        ("pmc/PMC8885717", ".ref-list"),
        ("rustdoc/mutex", ".docblock"),
        ("github/markdown-complete", ".markdown-body"),
    ],
)
def test_real_documents_lose_no_word(name, body):
    path = shared_path("data/families") / f"{name}.html.gz"
    expected = chowder.convert(path, "text", select=body, drop="nav").split()
    assert len(expected) > 2
    assert set(expected) - set(chowder.convert(path, "text", main_content=True).split()) == set()
