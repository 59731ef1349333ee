"""What happens at each limit."""

import pickle
from itertools import accumulate, chain, repeat

import pytest

import chowder
from chowder import End, LimitError, Limits, Start, Text
from tests.trees import text_of


def parse(markup, **limits):
    """The events, and the names of the limits that were reported."""
    warnings = []
    events = list(chowder.stream(markup, limits=Limits(**limits), on_warning=warnings.append))
    return events, [warning.partition(":")[0] for warning in warnings]


def depth_of(events):
    return max(accumulate(isinstance(e, Start) - isinstance(e, End) for e in events))


@pytest.mark.parametrize(
    "level", ["<div>x", "<b>x", "<ul><li>x", "<table><tr><td>x", "<svg><foreignObject>x"]
)
def test_deeper_elements_become_siblings_and_keep_their_text(level):
    events, reported = parse(level * 2000)
    assert 500 < depth_of(events) <= 513
    assert text_of(events) == "x" * 2000
    assert "depth" in reported


def test_the_page_recovers_after_too_deep_a_part():
    markup = "<main>" + "<div>" * 900 + "deep" + "</div>" * 900 + "<p>after</p></main>"
    assert chowder.parse(markup).query_one("body > main > p").text == "after"


@pytest.mark.parametrize("hider", ["template", "div hidden", "div style=display:none"])
@pytest.mark.parametrize("depth", [500, 505, 509, 510, 511, 512, 600])
def test_hidden_content_stays_hidden_past_the_depth_limit(hider, depth):
    name = hider.split()[0]
    markup = "<section>" * depth + f"<{hider}><p><b>secret</b></p>secret</{name}>shown"
    assert chowder.convert(markup, "text").split() == ["shown"]


def test_attributes_past_the_limit_are_ignored():
    events, reported = parse("<p a=1 a=2 b=3 c=4 d=5>x", attributes=2)
    assert Start("p", {"a": "1", "b": "3"}) in events
    assert reported == ["attributes"]


def test_repeats_of_an_attribute_do_not_count():
    events, reported = parse("<p" + " a=1" * 50 + " b=2>", attributes=2)
    assert Start("p", {"a": "1", "b": "2"}) in events
    assert reported == []


def test_the_oldest_formatting_is_forgotten():
    events, reported = parse("<p><b><i><u>x</p><p>y", formatting=2)
    assert events[-9:-5] == [Start("p"), Start("i"), Start("u"), Text("y")]
    assert reported == ["formatting"]


def test_reopening_is_budgeted_against_the_input():
    markup = "<p>" + "".join(f"<b id={n}>" for n in range(60)) + "<p>x" * 20_000
    events, reported = parse(markup)
    assert text_of(events) == "x" * 20_000
    assert len(events) < 2 * len(markup)
    assert reported == ["formatting"]


def test_stray_content_stays_in_a_table_that_has_left_the_window():
    markup = "<table>" + "<tr><td>cell" * 20 + "</tr>stray</table>"
    assert text_of(parse(markup)[0]).startswith("stray")
    events, reported = parse(markup, window=10)
    assert text_of(events).endswith("stray")
    assert reported == ["window"]


def test_a_large_table_with_nothing_to_repair_is_no_warning():
    assert parse("<table>" + "<tr><td>cell" * 20, window=10)[1] == []


@pytest.mark.parametrize(
    "opening", ["<table><tr><td>", "<b><div>", "<table><div>", "<head></head>"]
)
def test_what_is_held_goes_out_before_the_input_ends(opening):
    parser = chowder.Parser(limits=Limits(window=100))
    assert len(parser.feed(opening + "<p>x</p>" * 1000)) > 2500


@pytest.mark.parametrize("opening", [b"<img src='", b"<!--", b"<!doctype ", b"<?a "])
def test_an_endless_token_is_refused_by_name(opening):
    endless = chain([opening], repeat(b"x" * 1000))
    with pytest.raises(LimitError, match=r"size limit of 10,000.*--limit size=") as caught:
        parse(endless, size=10_000)
    assert pickle.loads(pickle.dumps(caught.value)).limit == "size"


@pytest.mark.parametrize("opening", ["<p>", "<script>"])
def test_text_and_scripts_have_no_limit(opening):
    assert len(text_of(parse(opening + "x" * 300_000, size=100)[0])) == 300_000


def test_strict_mode_raises_a_limit():
    markup = "<!doctype html><title></title>" + "<div>" * 600
    with pytest.raises(LimitError, match="depth"):
        list(chowder.stream(markup, strict=True))


def test_limits_are_checked_values():
    assert pickle.loads(pickle.dumps(Limits(depth=20))) == Limits(depth=20) != Limits()
    with pytest.raises(ValueError, match="limit window must be a whole number"):
        Limits(window=0)
    with pytest.raises(AttributeError):
        Limits().depth = 3
