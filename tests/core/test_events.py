"""Events are read-only values."""

import copy
import pickle

import pytest

import chowder
from chowder import Comment, Doctype, End, Instruction, Raw, Start, Text

EXAMPLES = [
    Start("a", {"href": "/", "id": "é"}),
    Start("path", {"xlink:href": "#"}, "svg"),
    End("a"),
    End("a", "svg"),
    Text("x"),
    Comment("x"),
    Raw("x"),
    Doctype("html", "public", "system"),
    Instruction("php", "x"),
]


def first(markup):
    return next(chowder.stream(markup, fragment="div"))


@pytest.mark.parametrize("event", EXAMPLES, ids=repr)
def test_values(event):
    copies = [pickle.loads(pickle.dumps(event)), copy.deepcopy(event)]
    copies.append(eval(repr(event), {type(event).__name__: type(event)}))
    assert copies == [event] * 3
    assert {hash(other) for other in copies} == {hash(event)}
    assert EXAMPLES.count(event) == 1
    with pytest.raises(AttributeError):
        setattr(event, event.__match_args__[0], "other")


def test_parsed_events_equal_constructed_ones():
    assert first("<A HREF=/ id='&eacute;' href=2>") == EXAMPLES[0]
    assert pickle.loads(pickle.dumps(first("a &lt; b"))) == Text("a < b")


def test_match():
    match first("<a href=/>"):
        case Start("a", {"href": href}, namespace):
            found = href, namespace
    assert found == ("/", "html")


def test_get_and_replace():
    start = first("<a href=/ download>")
    assert (start.get("href"), start.get("download"), start.get("id")) == ("/", "", None)
    assert start.get("id", "none") == "none"
    assert start.replace(name="b") == Start("b", {"href": "/", "download": ""})
    assert start.replace(attrs={}) == Start("a")
    assert list(start.attrs) == ["href", "download"]


def test_attributes_cannot_be_changed_through_the_event_or_the_original():
    attrs = {"id": "a"}
    start = Start("p", attrs)
    attrs["id"] = "b"
    with pytest.raises(TypeError):
        start.attrs["id"] = "c"
    assert start.get("id") == "a"


def test_subclasses_of_str_are_accepted():
    word = type("Word", (str,), {})
    assert Start(word("p"), {word("id"): word("a")}).get(word("id")) == "a"
    assert Text(word("x")) == Text("x")


@pytest.mark.parametrize("make", [lambda: Text(None), lambda: Start(5), lambda: Start("p", {1: 2})])
def test_wrong_types_are_refused(make):
    with pytest.raises(TypeError):
        make()


@pytest.mark.parametrize("name", ["a", "A", "href", "title", "x\0", "x\ufffd", "lang", "absent"])
def test_get_agrees_with_attrs_whichever_is_read_first(name):
    markup = "<a A=1 a=2 HREF='b&amp;c' title='d\r\ne' x\0=f lang=g\0>"
    first, second = (next(chowder.stream(markup, fragment="div")) for _ in range(2))
    assert first.get(name) == second.attrs.get(name)
