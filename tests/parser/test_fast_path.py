"""Sound markup takes fast paths through the scanner and the balancer. Positions turn them off."""

import pytest

import chowder
from chowder import End, Limits, Start, Text
from tests.shared import pages
from tests.soup import cut, nearly_sound

LIMITS = [
    None,
    Limits(window=6),
    Limits(window=25),
    Limits(window_bytes=60),
    Limits(depth=9, attributes=1),
    Limits(formatting=2),
]


def parsed(source, **options):
    warnings = []
    return list(chowder.stream(source, on_warning=warnings.append, **options)), warnings


@pytest.mark.parametrize("limits", LIMITS)
def test_the_events_and_warnings_are_those_of_the_full_rules(limits):
    for seed in range(1000):
        data = nearly_sound(seed).encode()
        options = {"limits": limits, "scripting": seed % 5 == 0}
        expected = parsed(data, positions=True, **options)
        assert parsed(data, **options) == expected, data
        assert parsed(cut(data, seed), **options) == expected, data


@pytest.mark.parametrize("context", ["div", "td", "tr", "table", "select", "template", "svg g"])
def test_so_are_those_of_fragments(context):
    for seed in range(300):
        markup = nearly_sound(seed)
        assert parsed(markup, fragment=context) == parsed(markup, fragment=context, positions=True)


@pytest.mark.parametrize(
    "markup",
    [
        "<body>" + "<div>" * 100 + "x" + "</div>" * 100,
        "<body><a><div>" + "<i>x</i> " * 1000 + "</a>",
        "<body><table><tbody>" + "<tr><td>x</td></tr>" * 1000 + "stray</table>",
        "<body><svg>" + "<g><path/><title>x</title></g>" * 1000 + "<p>",
        "<body><p>" + "<script><!--<script></script>--></script>" * 1000,
    ],
    ids=["deep", "adopted", "fostered", "svg", "scripts"],
)
def test_so_are_those_of_runs_longer_than_one_fast_path(markup):
    for padding in range(4):
        padded = markup.replace("<body>", "<body>" + "<!---->" * padding)
        assert parsed(padded) == parsed(padded, positions=True)


def test_so_are_those_of_real_pages():
    for page in pages().values():
        assert parsed(page) == parsed(page, positions=True)


def test_a_block_in_a_link_is_held_back_until_it_can_no_longer_move():
    parser = chowder.Parser()
    assert parser.feed("<body><p>one</p><a><b>two</b><div><i>three</i> <br>")[-1] == End("b")
    assert parser.feed("</div><hr>")[:3] == [Start("div"), Start("i"), Text("three")]


@pytest.mark.parametrize(
    ("markup", "context"),
    [
        ("<p><em>a</p><g><title>b</title></g>", "svg"),
        ("<body><svg><desc><p><em>a</p></desc><g><title>b</title></g>", None),
        ("<body><svg></body><title>a</title></svg><!--b-->", None),
    ],
)
def test_text_in_a_drawings_title_goes_by_the_rules_for_html(markup, context):
    assert parsed(markup, fragment=context) == parsed(markup, fragment=context, positions=True)
