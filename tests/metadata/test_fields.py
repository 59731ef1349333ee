import copy
import json
import pickle
import random

import pytest

import chowder
from chowder import End, Start, Text, extract_metadata
from chowder._core.url_bytes import BaseUrl
from chowder._core.urls import resolve
from chowder._metadata import Metadata, collect_summary, read_metadata
from chowder.errors import LimitError
from chowder.filters import collect_metadata
from chowder.limits import Limits

BASE = "https://example.com/a/b.html"


def ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def meta(name, content):
    return f'<meta name="{name}" content="{content}">'


def item(name, value):
    return f"<p itemscope itemtype=https://schema.org/Article><b itemprop={name}>{value}</b></p>"


def rdfa(name, value):
    return f"<p vocab=https://schema.org/ typeof=Article><b property={name}>{value}</b></p>"


def article(name, value):
    return ld({"@type": "NewsArticle", name: value})


def link(rel, href):
    return f'<link rel="{rel}" href="{href}">'


def sources(*names):
    return [lambda value, name=name: meta(name, value) for name in names]


def syntaxes(name, *makers):
    return [lambda value, maker=maker: maker(name, value) for maker in makers]


ORDERS = {
    "title": [
        *sources("og:title", "twitter:title"),
        *syntaxes("headline", article),
        *sources("citation_title"),
        "<title>{}</title>".format,
        *sources("DC.title"),
        *syntaxes("headline", item, rdfa),
        "<h1>{}</h1>".format,
    ],
    "description": [
        *sources("description", "og:description", "twitter:description", "DC.description"),
        *syntaxes("description", article, item, rdfa),
    ],
    "author": [
        *syntaxes("author", article),
        *sources("author", "citation_author", "article:author", "DC.creator", "parsely-author"),
        *syntaxes("author", item, rdfa),
        "<a rel=author href=/me>{}</a>".format,
    ],
    "published": [
        *sources("article:published_time"),
        *syntaxes("datePublished", article, item, rdfa),
        "<meta itemprop=datePublished content={}>".format,
        *sources("DCTERMS.issued", "DC.date", "citation_date", "pubdate", "date"),
        "<time itemprop=datePublished datetime={}></time>".format,
    ],
    "language": [
        "<html lang={}>".format,
        "<meta http-equiv=Content-Language content={}>".format,
        *sources("og:locale", "DC.language"),
        *syntaxes("inLanguage", article),
    ],
    "canonical_url": [*syntaxes("canonical", link), *sources("og:url")],
    "site_name": [
        *sources("og:site_name"),
        *syntaxes("publisher", article, item),
        *sources("application-name", "DC.publisher"),
    ],
}


@pytest.mark.parametrize("field", ORDERS)
def test_the_most_trusted_source_wins_wherever_it_stands(field):
    parts = [make(f"v{rank}") for rank, make in enumerate(ORDERS[field])]
    for rank in range(len(parts)):
        page = "".join(reversed(parts[rank:]))
        assert getattr(extract_metadata(page), field) == f"v{rank}"
        brief = Metadata()
        list(collect_summary(chowder.stream(page), brief))
        assert getattr(brief, field) == f"v{rank}"
    assert getattr(extract_metadata("<p>text"), field) is None


@pytest.mark.parametrize(
    ("page", "field", "expected"),
    [
        ("<title> A\n  &amp; b </title><title>second</title>", "title", "A & b"),
        (meta("og:title", " ") + "<title>t</title>", "title", "t"),
        ("<svg><title>icon</title></svg>", "title", None),
        ("<template><title>t</title></template>", "title", None),
        (meta("og:title", "Site") + meta("og:site_name", "Site") + "<title>t", "title", "t"),
        (meta("og:title", "Site") + meta("og:site_name", "Site"), "title", "Site"),
        (meta("og:title", "social") + "<title>t | Site</title>", "html_title", "t | Site"),
        (article("headline", "It&#8217;s"), "title", "It’s"),
        (article("headline", "?a=1&copy=2"), "title", "?a=1&copy=2"),
        (article("headline", {"@value": "v", "@language": "en"}), "title", "v"),
        (ld({"@type": "Organization", "name": "n", "description": "d"}), "description", None),
        (article("author", [{"name": "A"}, "B", {"name": ["A"]}, 7]), "author", "A, B"),
        (meta("citation_author", "A, a") + meta("citation_author", "B, b"), "author", "A, a; B, b"),
        (meta("article:author", "https://example.com/me"), "author", None),
        (
            ld(
                {
                    "@graph": [
                        {"@type": "Article", "author": {"@id": "#a"}},
                        {"@id": "#a", "name": "A"},
                    ]
                }
            ),
            "author",
            "A",
        ),
        (article("headline", "t") + article("author", "a teaser's"), "author", None),
        (ld({"@type": "WebSite", "name": "Site"}), "site_name", "Site"),
        (meta("author", " By Byron") + meta("author", "Byron"), "author", "Byron"),
        (article("datePublished", "0001-01-01T00:00:00Z") + meta("date", "d"), "published", "d"),
        (meta("og:site_name", "https://x") + meta("application-name", "X"), "site_name", "X"),
        (meta("og:site_name", "https://x"), "site_name", "https://x"),
        (meta("og:locale", "pt_BR"), "language", "pt-BR"),
        ("<p>text<html lang=fr>", "language", "fr"),
        (
            link("Canonical", " /c ") + link("canonical", "/d"),
            "canonical_url",
            "https://example.com/c",
        ),
        (link("canonical", "javascript:x"), "canonical_url", None),
    ],
)
def test_summary(page, field, expected):
    assert getattr(extract_metadata(page, base_url=BASE), field) == expected


@pytest.mark.parametrize("key", ["@type", "@id", "@graph", "mainEntity", "author", "headline"])
@pytest.mark.parametrize("odd", [None, 1, True, [], [[{}]], {}, {"@id": []}, {"name": {"name": 1}}])
def test_json_ld_of_any_type_leaves_the_summary_a_string(key, odd):
    found = extract_metadata(ld({"@type": "Article", key: odd}) + "<title>t</title>").to_dict()
    assert (found["title"], found["author"]) == ("t", None)


def test_meta_keeps_every_value_under_every_name():
    found = extract_metadata(
        "<meta charset=utf-8><META NAME=Robots CONTENT=a><meta name=robots content=b>"
        "<meta name=twitter:title property=og:title content='x &amp; y'><meta name=empty>"
        "<p><meta http-equiv=Refresh content=5>"
    )
    assert found.meta == {
        "robots": ["a", "b"],
        "twitter:title": ["x & y"],
        "og:title": ["x & y"],
        "refresh": ["5"],
    }
    assert found.twitter == {"twitter:title": ["x & y"]}
    assert found.opengraph == {"og:title": ["x & y"]}


def test_open_graph_parts_go_with_their_object():
    pairs = (
        "og:image:width=1 og:image=a og:image:url=a og:image=b og:image=c og:image:height=3 "
        "og:image:url=d article:tag=x article:tag=y og:locale:alternate=fr own:p=q other:p=r"
    )
    page = "<html prefix='own: http://example.com/#'>" + "".join(
        meta(*pair.split("=")) for pair in pairs.split()
    )
    assert extract_metadata(page).opengraph == {
        "og:image": [
            {"width": "1", "url": "a"},
            {"url": "b"},
            {"url": "c", "height": "3"},
            {"url": "d"},
        ],
        "article:tag": ["x", "y"],
        "og:locale:alternate": ["fr"],
        "own:p": ["q"],
    }


def test_dublin_core():
    page = (
        meta("DC.Date.Modified", "d")
        + meta("dcterms:creator", "a")
        + meta("core.creator", "b")
        + link("schema.CORE", "http://purl.org/dc/elements/1.1/")
        + link("DC.relation", "r")
        + meta("description", "not Dublin Core")
    )
    assert extract_metadata(page, base_url=BASE).dublin_core == {
        "date.modified": ["d"],
        "creator": ["a", "b"],
        "relation": ["https://example.com/a/r"],
    }


def test_feeds_alternates_and_icons():
    found = extract_metadata(
        "<link rel=alternate type='application/RSS+xml; charset=utf-8' title=News href=/rss>"
        "<link rel=alternate hreflang=de href=/de><link rel=amphtml href=/amp>"
        "<link rel='alternate stylesheet' href=/css><link rel=icon>"
        "<link rel='Shortcut Icon' sizes=16x16 href=/i.ico>",
        base_url=BASE,
    )
    assert [(feed["url"], feed["title"]) for feed in found.feeds] == [
        ("https://example.com/rss", "News")
    ]
    assert [(other["url"], other["hreflang"]) for other in found.alternates] == [
        ("https://example.com/de", "de"),
        ("https://example.com/amp", None),
    ]
    assert found.icons == [
        {"url": "https://example.com/i.ico", "rel": "shortcut icon", "type": None, "sizes": "16x16"}
    ]


def test_links():
    found = extract_metadata(
        "<a href='c?x=1&amp;y' rel=next title=T> one <b>t</b>wo<br>3<script>no</script>"
        "<svg><title>no</title></svg></a><a name=here>no</a><a href=#top><img alt=Logo></a>"
        "<map><area href=/m alt=Area></map><template><a href=no></a></template>"
        "<template shadowrootmode=open><a href=''>shown</a></template>",
        base_url=BASE,
    )
    assert found.links[0] == {
        "url": "https://example.com/a/c?x=1&y",
        "text": "one two 3",
        "title": "T",
        "rel": "next",
    }
    assert [(link["url"], link["text"]) for link in found.links[1:]] == [
        (BASE + "#top", "Logo"),
        ("https://example.com/m", "Area"),
        (BASE, "shown"),
    ]


@pytest.mark.parametrize(
    ("page", "base_url", "expected"),
    [
        ("", None, "x"),
        ("<base href=https://other.example/d/>", None, "https://other.example/d/x"),
        ("<base target=t><base href=/d/><base href=/e/>", BASE, "https://example.com/d/x"),
        ("<base href='javascript:/'>", BASE, "https://example.com/a/x"),
    ],
)
def test_the_first_base_applies_to_the_whole_page(page, base_url, expected):
    assert extract_metadata("<a href=x></a>" + page, base_url=base_url).links[0]["url"] == expected


@pytest.mark.parametrize("base", ["", BASE + "?q#f", "http://h", "a/b", "//h/a", "about:blank"])
def test_fast_paths_resolve_as_the_general_one_does(base):
    generator = random.Random(4)
    openings = ["", "/", "#", "//", "http://", "https://", "https:"]
    parts = [*"/./\\?#: \t\né", "..", "%2e", "a", "longer-than-sixteen-bytes"]
    resolver = BaseUrl(base)
    for _ in range(3000):
        url = "".join(
            [generator.choice(openings), *generator.choices(parts, k=generator.randrange(5))]
        )
        assert resolver.resolve(url) == resolve(base, url), url


@pytest.mark.parametrize("tag", ["html", "body"])
def test_a_repeated_root_tag_adds_its_attributes(tag):
    content = "<p><b itemprop=a property=p:a>b</b>"
    attributes = "itemscope itemtype=T prefix='p: x:'"
    late = extract_metadata(f"<body>{content}<{tag} {attributes}>")
    assert late.microdata == [{"type": ["T"], "properties": {"a": ["b"]}}]
    assert late == extract_metadata(f"<{tag} {attributes}>{content}")


def test_images():
    found = extract_metadata(
        "<img src=a.png alt='' width=10px height=50%><img><img srcset='b.png 1x, c.png 2x'>"
        "<img src='data:image/gif;base64,R0' data-src=d.png>",
        base_url="https://example.com/",
    )
    assert found.images[0] == {
        "url": "https://example.com/a.png",
        "alt": "",
        "title": None,
        "width": 10,
        "height": None,
    }
    assert [image["url"][-5:] for image in found.images] == ["a.png", "b.png", "d.png"]


def test_headings_nest_by_level():
    found = extract_metadata(
        "<h2>early</h2><h1 id=a>A</h1><h3><span id=b>B</span></h3><h2></h2>"
        "<h2>C <a href=#c>¶</a></h2><h4><a href=#d>#</a> D#</h4><h1><a href=/><img alt=E></a></h1>"
    )

    def shape(headings):
        return [(h["level"], h["text"], h["id"], *shape(h["children"])) for h in headings]

    assert shape(found.headings) == [
        (2, "early", None),
        (1, "A", "a", (3, "B", "b"), (2, "C", "c", (4, "D#", "d"))),
        (1, "E", None),
    ]


PAGE = (
    "<!doctype html><html lang=en><title>T</title>" + ld({"a": 1}) + "<body><h1>H<!--c--></h1>"
    "<a href=x>link</a>" + item("name", "n") + rdfa("name", "n") + meta("late", "x")
)


def test_events_pass_unchanged():
    into = Metadata()
    events = list(chowder.stream(PAGE))
    assert list(collect_metadata(events, into)) == list(chowder.stream(PAGE))
    assert into == extract_metadata(PAGE)


def test_hand_made_events_cut_anywhere_give_the_same():
    events = []
    for event in chowder.stream(PAGE):
        if isinstance(event, Text):
            events += map(Text, event.text)
        else:
            events.append(copy.copy(event))
    assert read_metadata(events) == extract_metadata(PAGE)


def test_a_stray_end_is_ignored():
    events = [End("p"), Start("title"), Text("t"), End("title")]
    assert read_metadata(events).title == "t"


def test_it_can_be_read_midway_and_used_again():
    into = Metadata(title="stale")
    events = collect_metadata(chowder.stream(PAGE), into)
    next(event for event in events if event == Start("body"))
    assert (into.title, into.links) == ("T", [])
    list(events)
    assert len(into.links) == 1
    list(collect_metadata(chowder.stream("<p>"), into))
    assert into == Metadata()


def test_head_only_stops_reading():
    def chunks():
        yield PAGE.encode()
        for _ in range(100):
            yield b"<p>text</p>" * 1000
        raise AssertionError("read to the end")

    found = extract_metadata(chunks(), head_only=True)
    assert (found.title, found.json_ld, found.links, found.meta) == ("T", [{"a": 1}], [], {})


def test_it_is_a_value():
    found = extract_metadata(PAGE)
    assert pickle.loads(pickle.dumps(found)) == copy.deepcopy(found) == found
    assert Metadata(**json.loads(json.dumps(found.to_dict()))) == found
    found.title = "mine"
    assert found.to_dict()["title"] == "mine"
    assert repr(Metadata(title="t")) == "Metadata(title='t')"


def test_arguments_are_checked_at_the_call():
    with pytest.raises(TypeError, match="Metadata"):
        collect_metadata([], {})
    with pytest.raises(TypeError, match="base_url"):
        collect_metadata([], Metadata(), base_url=b"x")
    with pytest.raises(TypeError, match="titel"):
        Metadata(titel="t")


@pytest.mark.parametrize(
    "page",
    ["<a href=x></a>" * 200, "<h1>" + "x" * 2000, ld({"a": "x" * 2000}), meta("a", "b") * 99],
)
def test_what_is_kept_counts_against_the_size_limit(page):
    with pytest.raises(LimitError, match=r"metadata .* size limit"):
        read_metadata(chowder.stream(page), limits=Limits(size=1000))
    into = Metadata()
    limits = Limits(size=1000, window_bytes=1000)
    list(collect_summary(chowder.stream("<title>t</title>" + page), into, limits=limits))
    assert into.title == "t"


@pytest.mark.parametrize(
    "opening", ["<body itemscope>", "<div itemscope><b itemprop=a>b</b>", "<div vocab=x: typeof=T>"]
)
def test_plain_text_is_not_kept(opening):
    events = chowder.stream("<title>t</title>" + opening + "<p id=a>text</p>" * 2000)
    assert read_metadata(events, limits=Limits(size=1000)).title == "t"


@pytest.mark.parametrize("kind", ["WebPage", "ProfilePage"])
def test_any_kind_of_page_can_date_itself(kind):
    item = f'{{"@type": "{kind}", "datePublished": "2020-09-02"}}'
    markup = f"<script type=application/ld+json>{item}</script>"
    assert chowder.extract_metadata(markup).published == "2020-09-02"
