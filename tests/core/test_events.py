"""Events are read-only values."""

import copy
import pickle
from collections.abc import Mapping
from types import MappingProxyType
from unittest import mock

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


def matched(attrs):
    match attrs:
        case {"id": first, "title": title, **rest}:
            return first, title, rest


USES = [
    *(len, bool, list, dict, repr, str, matched),
    *(lambda attrs, name=name: attrs.get(name, 0) for name in ("id", "ID", "é", "\ud800", "", 1)),
    *(lambda attrs, name=name: name in attrs for name in ("title", "hidden", "no", None)),
    lambda attrs: attrs["hidden"],
    lambda attrs: isinstance(attrs, Mapping),
    lambda attrs: [list(reversed(attrs)), list(attrs.values()), list(attrs.items())],
    lambda attrs: attrs.keys() - {"id"},
    lambda attrs: [attrs | {"id": "b"}, {"id": "b", "x": ""} | attrs, attrs | attrs, attrs.copy()],
    lambda attrs: [attrs == dict(attrs), dict(attrs) == attrs, attrs == {}, attrs != attrs.copy()],
    lambda attrs: Start("p", attrs),
]


@pytest.mark.parametrize("use", USES)
def test_unread_attrs_behave_as_a_read_only_dict(use):
    markup = "<p ID=a title='x &amp; y' hidden id=again é=1>"
    expected = MappingProxyType({"id": "a", "title": "x & y", "hidden": "", "é": "1"})
    assert use(next(chowder.stream(markup, fragment="div")).attrs) == use(expected)


def test_attrs_refuse_a_missing_name_and_any_change():
    start = next(chowder.stream("<p id=a>", fragment="div"))
    with pytest.raises(KeyError, match="class"):
        start.attrs["class"]
    with pytest.raises(TypeError):
        del start.attrs["id"]
    attrs = start.attrs
    attrs |= {"id": "b"}
    start.attrs.copy().clear()
    assert start.attrs == {"id": "a"}


def test_start_is_an_ordinary_class():
    assert [event for event in [*EXAMPLES, None, Start] if isinstance(event, Start)] == EXAMPLES[:2]
    assert isinstance(mock.Mock(spec=Start), Start)
    assert isinstance(End("a"), Start | End)
    assert pickle.loads(pickle.dumps(Start)) is Start
    assert issubclass(Start, chowder.Event)
