"""Selectors and transforms on real pages."""

import pytest
from selectolax.lexbor import LexborHTMLParser

import chowder
from chowder import Start, Text, filters, tree
from tests.shared import pages

SELECTORS = """
    *  |  p  |  DIV  |  svg path  |  linearGradient, clipPath  |  h1, h2, h3  |  template *
    .content  |  .Title  |  #content  |  div.container  |  li.menu-item.menu-item-has-children
    [href]  |  [viewBox]  |  [data-src]  |  [alt=""]  |  [type=submit]  |  [rel~=nofollow]
    [lang|=en]  |  a[href^="https://"]  |  [src$=".jpg" i]  |  [class*=share]  |  [class*=NAV i]
    meta[name="description"]  |  [target=_BLANK]  |  [id^=post]:not([class])
    div p  |  ul > li > a  |  h2 + p  |  h2 ~ p  |  div div div > span  |  p + * + p  |  * > * ~ a
    a:not([href^=http])  |  div:not(.row, [id]) > p  |  :is(ul, ol) :where(a, span)
    p:not(div > p)
    div:has(> img)  |  li:has(ul a)  |  p:has(+ p)  |  h2:has(~ ul)  |  div:not(:has(p, a))
    div:has(> ul > li:last-child) a  |  :empty  |  div:not(:empty)  |  :root  |  :root > *
    * > :first-child  |  * > :last-child  |  * > :only-child
    :first-of-type  |  :last-of-type  |  :only-of-type
    li:nth-child(2)  |  li:nth-child(odd)  |  * > :nth-child(3n+2)  |  p:nth-child(-n+3)
    li:nth-last-child(2)  |  div:nth-last-child(even)
    p:nth-of-type(2n)  |  a:nth-last-of-type(n+2)
    li:last-child > a:first-child  |  div:nth-last-of-type(2) ~ div span:only-child
"""
SELECTORS = [
    text.strip() for line in SELECTORS.strip().splitlines() for text in line.split("  |  ")
]
# Lexbor tries `:is()` on the parent alone where any ancestor would do, so it is asked in full.
SPELLED_OUT = {":is(ul, ol) :where(a, span)": "ul a, ol a, ul span, ol span"}
PARTS = 8


def some_pages(part):
    return list(pages().items())[part::PARTS]


@pytest.mark.parametrize("part", range(PARTS))
def test_the_stream_and_the_tree_match_what_lexbor_matches(part):
    for name, data in some_pages(part):
        markup = data.decode("utf-8", "replace")
        theirs, ours = LexborHTMLParser(markup), chowder.parse(markup)
        their_numbers = {node.mem_id: n for n, node in enumerate(theirs.css("*"))}
        our_numbers = {element: n for n, element in enumerate(ours.query("*"))}
        assert len(our_numbers) == len(their_numbers), name
        # The starts that `unwrap` leaves out are those that matched.
        events = list(chowder.stream(markup))
        starts = [event for event in events if type(event) is Start]
        elements = [node for node in ours.descendants() if isinstance(node, tree.Element)]
        numbers = {id(s): our_numbers.get(e) for s, e in zip(starts, elements, strict=True)}
        assert len(numbers) == len(starts)
        for selector in SELECTORS:
            found = theirs.css(SPELLED_OUT.get(selector, selector))
            expected = sorted({their_numbers[node.mem_id] for node in found})
            assert [our_numbers[e] for e in ours.query(selector)] == expected, (name, selector)
            unwrapped = numbers.keys() - map(id, filters.unwrap(events, selector))
            assert sorted(map(numbers.get, unwrapped)) == expected, (name, selector)


def text_of(events):
    return "".join(event.text for event in events if type(event) is Text)


def words_of(events):
    return "".join(text_of(events).split())


@pytest.mark.parametrize("part", range(PARTS))
def test_every_transform_keeps_the_stream_balanced(part):
    for name, data in some_pages(part):
        events = list(chowder.stream(data))
        for removing in [
            filters.select(events, "p, li:last-child"),
            filters.select(events, "div:has(p)", first=True),
            filters.drop(events, "nav, div:has(> img)"),
            filters.empty(events, "li:nth-last-child(2)"),
        ]:
            assert len(list(filters.checked(removing))) <= len(events), name
        for keeping in [
            filters.unwrap(events, "span, div:only-child"),
            filters.rename(events, "b, div:last-of-type", "section"),
            filters.set_attrs(events, "a", {"rel": "nofollow"}),
            filters.drop_attrs(events, "*", "style data-*"),
            filters.edit(events, "p", lambda p: p.wrap(tree.Element("div"))),
            filters.linkify(events),
            filters.drop_comments(events),
        ]:
            assert text_of(filters.checked(keeping)) == text_of(events), name
        for respacing in [
            filters.collapse_whitespace(events),
            filters.collapse_whitespace(events, trim=True),
            filters.prune_empty(events),
        ]:
            assert words_of(filters.checked(respacing)) == words_of(events), name
        items = [item.events() for item in filters.subtrees(events, "li")]
        assert [e for item in items for e in item] == list(filters.select(events, "li")), name


@pytest.mark.parametrize("part", range(PARTS))
def test_so_does_every_other_filter(part):
    for name, data in some_pages(part):
        events = list(chowder.stream(data))
        for filtered in [
            filters.absolute_urls(events, "https://example.org/"),
            filters.rewrite_urls(events, lambda url, *_: url.upper()),
            filters.normalize(events),
            filters.preset(events, "strict"),
            filters.main_content(events),
            filters.sanitize(events),
            filters.collect_metadata(events, chowder.Metadata()),
        ]:
            assert list(filters.checked(filtered, name))
