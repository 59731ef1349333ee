"""What holds for any markup, on seeded tag soup."""

import re
from collections import Counter

import pytest

import chowder
from chowder import Limits, filters
from tests.shared import pages
from tests.soup import cut, soup
from tests.trees import dump, lexbor_dump, text_of

# Where lexbor departs from the standard: see `test_where_lexbor_departs_from_the_standard`.
DISPUTED = re.compile("<(image|textarea|col|frameset)")
CONTEXTS = [
    "div",
    "td",
    "tr",
    "table",
    "select",
    "template",
    "html",
    "title",
    "svg path",
    "math mi",
]


def placed(events):
    return [(event, event.line, event.column) for event in events]


def test_any_chunking_gives_the_same_events_positions_and_errors():
    for seed in range(1500):
        data = soup(seed).encode()
        errors, cut_errors = [], []
        whole = placed(chowder.stream(data, positions=True, on_error=errors.append))
        parts = placed(chowder.stream(cut(data, seed), positions=True, on_error=cut_errors.append))
        assert (parts, list(map(str, cut_errors))) == (whole, list(map(str, errors))), data
        assert list(chowder.stream(cut(data, seed))) == [event for event, _, _ in whole], data


def test_any_chunking_gives_the_same_events_on_real_pages():
    for seed, page in enumerate(list(pages().values())[::4]):
        assert list(chowder.stream(cut(page, seed))) == list(chowder.stream(page))


@pytest.mark.parametrize("wrapper", ["<p>", "<script>", "<textarea>", "<svg><![CDATA["])
def test_a_long_run_comes_in_pieces_that_the_chunks_do_not_decide(wrapper):
    run = "é&amp;𠮷\r\n]" * 20_000
    data = (wrapper + run).encode()
    whole = list(chowder.stream(data))
    unescaped = run.replace("&amp;", "&") if wrapper in ("<p>", "<textarea>") else run
    assert text_of(whole) == unescaped.replace("\r\n", "\n")
    assert sum(isinstance(event, chowder.Text) for event in whole) > 1
    for seed in range(3):
        assert list(chowder.stream(cut(data, seed))) == whole


@pytest.mark.parametrize("text", ["a</> ", " </>a", " </></> ", "&am</>p;\r</>\n", "<</> "])
def test_a_nameless_end_tag_does_not_end_a_run_of_text_in_a_table(text):
    markup = f"<table>{text}<tr><td>some more markup"
    assert dump(chowder.stream(markup), lexbor=True) == lexbor_dump(markup)


def test_a_nul_reopens_no_formatting():
    events = chowder.stream("<li><em><li>\0</li>", fragment="ul")
    assert chowder.render(events, "html") == "<li><em></em></li><li></li>"


@pytest.mark.parametrize(
    ("markup", "context", "expected"),
    [
        ("<template><tr><form>", "div", "<template><tr><form></form></tr></template>"),
        ("<form><form>", "template", "<form><form></form></form>"),
        ("<form><div>a</form>b", "template", "<form><div>a</div></form>b"),
    ],
)
def test_a_templates_content_ignores_the_form_element_pointer(markup, context, expected):
    assert chowder.render(chowder.stream(markup, fragment=context), "html") == expected


def test_soup_gives_lexbors_tree():
    documents = [text for text in map(soup, range(4000)) if not DISPUTED.search(text)]
    assert len(documents) > 2500
    assert [d for d in documents if dump(chowder.stream(d), lexbor=True) != lexbor_dump(d)] == []


@pytest.mark.parametrize(
    ("markup", "tree"),
    [
        # "image" is renamed wherever the rules for the body apply.
        ("<table><image>", "<img><table></table>"),
        # A declaration that the end of the input cuts off keeps its text.
        ("x<![", "x<!--[-->"),
        # The adoption agency's bookmark keeps its place when entries before it are removed.
        (
            "<code><b><m><i><l><p><u><dt><i><i><e><li></code>e",
            "<code><b><m><i><l><p><u></u></p></l></i></m></b></code><i><dt><code><u><i><i><e></e>"
            "</i></i></u></code><i><i><li><code></code>e</li></i></i></dt></i>",
        ),
        # Text in a textarea reopens no formatting.
        ("<p><b></p><textarea>x", "<p><b></b></p><textarea>x</textarea>"),
        # Each character is a token of its own, and the space comes after the group has closed.
        ("<table><col>x y", "x y<table><colgroup><col></colgroup></table>"),
    ],
)
def test_where_lexbor_departs_from_the_standard(markup, tree):
    page = chowder.render(chowder.stream(markup), "html")
    assert page.strip() == f'<html><head><meta charset="utf-8"></head><body>{tree}</body></html>'


@pytest.mark.parametrize("context", [None, *CONTEXTS])
def test_events_are_balanced_in_any_context_and_within_any_limits(context):
    tight = Limits(window=3, depth=8, formatting=2, attributes=1)
    for seed in range(300):
        for limits in (None, tight):
            events = list(chowder.stream(soup(seed, 80), fragment=context, limits=limits))
            assert list(filters.checked(events)) == events


@pytest.mark.parametrize("limits", [Limits(window=1), Limits(window=4), Limits(window_bytes=10)])
def test_a_tiny_window_loses_no_text(limits):
    for seed in range(1500):
        markup = soup(seed, 60)
        expected = Counter(text_of(chowder.stream(markup)))
        got = Counter(text_of(chowder.stream(markup, limits=limits)))
        # A frameset discards the body before it, unless that has gone out.
        assert got >= expected if "<frameset" in markup else got == expected, markup
