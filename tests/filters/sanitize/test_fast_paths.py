"""Each fast path gives what the general one does."""

import random
import re

import pytest

import chowder
from chowder._core import urls
from chowder.filters import Policy, sanitize
from chowder.filters._sanitize.values import ValueFilter
from tests.filters.sanitize.markup import POLICIES, URLS, attribute, to_html

HOSTS = ["127.0.0.1", "localhost"]
ENCODED = [
    ' TITLE="a&amp;b\r\n"',
    ' ti\0tle="a"',
    ' aria-\0="a"',
    ' VIEWBOX="0 0 1 1"',
    ' HREF="javascript&#58;a"',
    ' src="javascript&colon;a"',
    ' srcset="a 1x,javascript&colon;a"',
    ' fill="url&lpar;//localhost/x)"',
]


def crowded_page(generator):
    """Few attributes, so that names repeat within a tag and values within the page."""
    attributes = [attribute(generator) for _ in range(6)]
    attributes += [f' {name}="{generator.choice(URLS)}"' for name in ("href", "src", "srcset") * 2]
    attributes += generator.sample(ENCODED, 2)
    tags = []
    for name in generator.choices(["a", "img", "source", "q", "p", "svg", "path"], k=20):
        count = generator.choice([1, 2, 3, 5, 40])
        tags.append(f"<{name}{''.join(generator.choices(attributes, k=count))}>x")
    return "".join(tags)


@pytest.mark.parametrize("policy", POLICIES.values(), ids=POLICIES)
def test_listening_for_removals_changes_nothing(policy):
    """With a listener, tags are decoded and made unique first, and nothing is remembered."""
    for seed in range(150):
        page = crowded_page(random.Random(seed))
        slow = list(sanitize(chowder.stream(page), policy, on_remove=lambda removal: None))
        assert to_html(sanitize(chowder.stream(page), policy)) == to_html(slow), seed
        assert list(sanitize(chowder.stream(page), policy)) == slow, seed


def test_more_values_than_are_remembered():
    page = "".join(f"<a href=tel:{n % 300}></a><a href=run:{n % 300}></a>" for n in range(900))
    links = [e for e in sanitize(chowder.stream(page)) if isinstance(e, chowder.Start)][3:]
    expected = [href for n in range(900) for href in (f"tel:{n % 300}", None)]
    assert [link.get("href") for link in links] == expected


def test_allowing_any_host_is_like_listing_each():
    generator = random.Random(1)
    anywhere, listed = ValueFilter(Policy(), None), ValueFilter(Policy(url_hosts=HOSTS), None)
    schemes = ["", "http:", "HT\tTPS:", "ftp:", "mailto:", "javascript:", "java script:", "data:"]
    for _ in range(2000):
        url = generator.choice(schemes) + generator.choice(["//", "\\\\", "/", "", "//a@"])
        url += generator.choice(HOSTS) + generator.choice(["", "/a:b", ":80", "?a"])
        use = {"is_link": True, "is_image": generator.random() < 0.5}
        assert anywhere.allows_url(url, **use) == listed.allows_url(url, **use), url


def test_a_lone_candidate_is_read_as_any_other():
    generator = random.Random(2)
    for _ in range(20_000):
        srcset = "".join(generator.choices("aaa,,():é \t\n\f\r\xa0\0", k=generator.randrange(7)))
        found = re.findall(urls._CANDIDATE, srcset)
        assert urls.parse_srcset(srcset) == [(url, size.strip(" \t\n\f\r")) for url, size in found]


def test_a_start_that_another_holds_is_not_changed():
    page = "<p onclick=a() id=b>"
    held = list(chowder.stream(page, fragment="div"))
    assert to_html(sanitize(held)) == to_html(sanitize(chowder.stream(page, fragment="div")))
    assert held[0].attrs == {"onclick": "a()", "id": "b"}
