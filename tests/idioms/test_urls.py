import itertools
import random
from urllib.parse import urljoin

import pytest

from chowder import Start, filters
from chowder._core import urls
from tests.idioms.markup import parse, spell

BASE = "https://example.com/a/b?q#f"


def test_resolving_agrees_with_urllib_where_browsers_do():
    segments = ["x", ".", "..", "y.z", ".w"]
    for base in (BASE, "http://example.com", "http://example.com/a/b/c/"):
        for parts in itertools.product(
            ["", "/"], segments, ["/"], segments, ["", "/", "?a/../b#c"]
        ):
            assert urls.resolve(base, "".join(parts)) == urljoin(base, "".join(parts))


@pytest.mark.parametrize(
    ("base", "url", "expected"),
    [
        (BASE, "", "https://example.com/a/b?q"),
        (BASE, "#x", "https://example.com/a/b?q#x"),
        (BASE, "?", "https://example.com/a/b?"),
        (BASE, " \nc\td ", "https://example.com/a/cd"),
        (BASE, "\\\\host\\p", "https://host/p"),
        (BASE, "https:c", "https://example.com/a/c"),
        (BASE, "%2e%2E/c//d", "https://example.com/c//d"),
        (BASE, "http://[bad", "http://[bad"),
        (BASE, "mailto:a@b", "mailto:a@b"),
        ("/docs/", "../x", "/x"),
        ("../", "x", "../x"),
        ("a/", "../javascript:x", "./javascript:x"),
        ("about:blank", "x", "x"),
        ("file:///a/b.html", "c", "file:///a/c"),
        (None, "x", "x"),
    ],
)
def test_resolve(base, url, expected):
    assert urls.resolve(base, url) == expected


@pytest.mark.parametrize(
    ("url", "scheme", "host"),
    [
        ("\x01 Java\nScript:x", "javascript", ""),
        ("HTTPS://user:a@b@Example.com:80/@c", "https", "example.com"),
        ("https:/\\example.com\\@b", "https", "example.com"),
        ("//example.com?a", "", "example.com"),
        ("http://[::1]:80", "http", "[::1]"),
        ("/a:b", "", ""),
        ("é:b", "", ""),
        ("mailto:a@example.com", "mailto", ""),
    ],
)
def test_parts(url, scheme, host):
    assert (urls.scheme_of(url), urls.host_of(url)) == (scheme, host)


def test_srcset():
    assert urls.parse_srcset(" a 1x,b,c 2x , d,, e (f,g) 3w") == [
        ("a", "1x"),
        ("b,c", "2x"),
        ("d", ""),
        ("e", "(f,g) 3w"),
    ]


@pytest.mark.parametrize(
    ("html", "base", "expected"),
    [
        ('<a href="c" title="d"></a>', "//h/", '<a href="//h/c" title="d"></a>'),
        ('<img src="" srcset="a 1x,/b 2x">', "//h/", '<img src srcset="//h/a 1x, //h/b 2x">'),
        (
            '<img data-src="a.png" data-lazy="1">',
            "//h/",
            '<img data-src="//h/a.png" data-lazy="1">',
        ),
        ('<div data-src="a.b" data="c"></div>', "//h/", '<div data-src="a.b" data="c"></div>'),
        ('<base href="d/"><img src="a">', "//h/", '<base href="//h/d/"><img src="//h/d/a">'),
        ('<base><base href="/d/"><img src="a">', None, '<base><base href="/d/"><img src="/d/a">'),
        (
            '<base href="/d/"><base href="/e/"><img src="a">',
            None,
            '<base href="/d/"><base href="/e/"><img src="/d/a">',
        ),
        ('<template><base href="/d/"></template><img src="a">', None, None),
        (f'<base href="/{"d" * 2048}/"><img src="a">', None, None),
        ('<base href="javascript:/x/"><img src="a">', None, None),
    ],
)
def test_absolute_urls(html, base, expected):
    assert spell(filters.absolute_urls(parse(html), base)) == (expected or html)


@pytest.mark.parametrize("base", [BASE, "http://é.example/.a/%2e/", "HTTP:h", "ftp://h/a", "/a/b"])
def test_the_short_cuts_agree_with_the_general_rule(base):
    rng = random.Random(base)
    pieces = [*"//.a:?#,\\ \t\f{(é", "%2e", "..", "https://h", "http:", " 2x, ", "//h/"]
    resolve = urls.resolver(base)
    for _ in range(4000):
        value = "".join(rng.choices(pieces, k=rng.randrange(1, 7)))
        names = ["href", "alt", "srcset", "data-src", "ping"] if value.strip() else ["href"]
        start = Start("img", dict.fromkeys(names, value))
        [expected] = filters.rewrite_urls([start], resolve)
        assert list(filters.absolute_urls([start], base)) == [expected]


def test_rewrite_urls():
    html = '<a href="a" ping="b x">t</a><img src="x" srcset="x 1x, c 2x"><img srcset="x">'
    events = filters.rewrite_urls(parse(html), lambda url: None if url == "x" else url.upper())
    assert spell(events) == '<a href="A" ping="B">t</a><img srcset="C 2x"><img>'


def test_bad_arguments():
    with pytest.raises(TypeError, match="base_url"):
        filters.absolute_urls([], b"https://example.com")
    with pytest.raises(TypeError, match="callable"):
        filters.rewrite_urls([], "prefix")
    with pytest.raises(TypeError, match="str or None"):
        list(filters.rewrite_urls(parse("<a href=a>"), len))
