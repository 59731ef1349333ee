"""The protocol between stages, and what it makes of misuse."""

import subprocess
import sys
import threading
from functools import partial

import pytest

import chowder
from chowder import BalanceError, End, Policy, Start, Text, filters
from tests.command import environment

PAGE = "<title>T</title><p>one <img src=a.png><script>x()</script> two</p><ul><li>three</ul>"


def test_a_stream_that_is_being_read_refuses_another_thread():
    errors = []

    def intrude():
        try:
            next(events)
        except ValueError as error:
            errors.append(error)

    def chunks():
        yield b"<p>a"
        thread = threading.Thread(target=intrude)
        thread.start()
        thread.join()
        yield b"<p>b"

    events = chowder.stream(chunks())
    assert chowder.render(events) == "a\n\nb\n"
    assert len(errors) == 1


def test_a_parser_refuses_to_be_fed_from_its_own_callback():
    parser = chowder.Parser(on_error=lambda error: parser.feed("<p>"))
    with pytest.raises(ValueError, match="already at work"):
        parser.feed("</i><p>")


@pytest.mark.parametrize(
    "call", ["drop(events, 'b')", "linkify(events)", "normalize(events)", "drop_comments(events)"]
)
def test_an_endless_chain_of_filters_raises(call):
    program = f"""
import chowder
events = chowder.stream("<p>a")
try:
    for _ in range(50_000):
        events = chowder.filters.{call}
    chowder.render(events)
except RecursionError:
    del events
    print("refused")
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment())
    assert (run.returncode, run.stdout.strip()) == (0, b"refused")


@pytest.mark.parametrize("to", ["markdown", "text", "html"])
@pytest.mark.parametrize("name", ["title", "img", "p", "li"])
@pytest.mark.parametrize("kind", [Start, End])
def test_a_filter_that_drops_half_an_element_raises(kind, name, to):
    def one_sided(events):
        return (event for event in events if not (type(event) is kind and event.name == name))

    with pytest.raises(BalanceError, match="one_sided"):
        chowder.convert(PAGE, to, filters=[one_sided])
    with pytest.raises(BalanceError):
        chowder.render(one_sided(chowder.stream(PAGE)), to)


def test_a_part_of_a_stream_can_be_written_unless_that_hides_text():
    assert chowder.render([Text("a"), End("p"), Start("p"), Text("b")]) == "a\n\nb\n"
    with pytest.raises(BalanceError, match="still open"):
        chowder.render([Start("script"), Text("a")])


def stray(*_):
    return next(iter(()))


@pytest.mark.parametrize(
    "options",
    [
        {"on_warning": stray},
        {"on_error": stray},
        {"filters": [partial(filters.rewrite_urls, function=stray)]},
        {"filters": [partial(filters.sanitize, policy=Policy.comments(), on_remove=stray)]},
        {"filters": [partial(filters.edit, selector="a", callback=stray)]},
    ],
)
def test_stop_iteration_in_a_callback_does_not_end_the_page(options):
    with pytest.raises(RuntimeError, match="StopIteration"):
        chowder.convert("<a href=x>one</a>" + "<div>" * 600 + "two", **options)


def test_the_events_before_an_error_come_first():
    def failing():
        yield from (Start("p"), Text("a"), End("p"))
        raise KeyError("late")

    events = filters.drop(failing(), "b")
    assert events.take(1536) == [Start("p"), Text("a"), End("p")]
    with pytest.raises(KeyError):
        events.take(1536)


def test_a_first_match_leaves_the_rest_of_its_source():
    source = chowder.stream("<p>a</p><p>b</p>", fragment="div")
    assert chowder.render(filters.select(source, "p", first=True)) == "a\n"
    assert chowder.render(source) == "b\n"


def identity(events):
    yield from events


@pytest.mark.parametrize("options", [{}, {"images": "data"}, {"preset": "lenient"}])
@pytest.mark.parametrize(
    "markup",
    [
        '<a href="java script:x">a</a>',
        '<img alt=a src="data:image/vnd.microsoft.icon;base64,AAAA">',
        '<img alt=a src="data:image/apng;base64,AAAA">',
        "<table><tr><td><iframe>frame</iframe><td>a</table>",
    ],
)
def test_an_identity_filter_changes_nothing(markup, options):
    assert chowder.convert(markup, filters=[identity], **options) == chowder.convert(
        markup, **options
    )


def test_a_url_that_resembles_a_script_is_no_link():
    assert chowder.convert('<a href="java script:x">a</a>') == "a\n"


def test_a_malformed_candidate_goes_with_or_without_a_list_of_hosts():
    markup = '<img srcset="a.png junk, b.png 2x">'
    for policy in (Policy.default(), Policy.default().replace(url_hosts="example.org")):
        output = chowder.convert(markup, "html", fragment="div", sanitize=policy)
        assert output == '<img srcset="b.png 2x">'


@pytest.mark.parametrize("to", ["markdown", "html"])
@pytest.mark.parametrize(
    "policy", [Policy.default().extend(url_schemes="note", tags="video"), Policy.text_only()]
)
def test_a_sanitizer_among_the_filters_counts_however_it_is_called(policy, to):
    def returning(events):
        return filters.sanitize(events, policy)

    def yielding(events):
        yield from filters.sanitize(events, policy)

    def signing(events):
        yield from events
        yield from (Start("a", {"href": "mine:x"}), Text("mine"), End("a"))

    page = '<a href="note:1">a</a><video></video>'
    outputs = {chowder.convert(page, to, filters=[each, signing]) for each in (returning, yielding)}
    (output,) = outputs
    assert "mine:x" in output
    assert ("note:1" in output) == ("a" in policy.tags)


def test_sanitizing_something_else_vouches_for_nothing():
    def with_banner(events):
        yield from filters.sanitize(chowder.stream("<p>Banner", fragment="div"))
        yield from events

    page = "<p onclick=go()>a<script>go()</script>"
    assert "go()" not in chowder.convert(page, "html", filters=[with_banner, identity])
