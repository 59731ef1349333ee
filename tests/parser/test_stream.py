"""`stream`, `Parser` and `astream`: sources, laziness, positions and errors."""

import asyncio
import gzip
import io
import os
import socket
from itertools import chain, islice, repeat

import pytest

import chowder
from chowder import Comment, Doctype, End, Instruction, ParseError, Start, Text

PAGE = "<!doctype html><title>é</title><p>One<br>two"
EVENTS = [
    Doctype("html"),
    *(Start("html"), Start("head"), Start("title"), Text("é"), End("title"), End("head")),
    *(Start("body"), Start("p"), Text("One"), Start("br"), End("br"), Text("two"), End("p")),
    *(End("body"), End("html")),
]


class OnlyRead(io.BufferedIOBase):
    def __init__(self):
        self.read = io.BytesIO(PAGE.encode()).read


@pytest.mark.parametrize(
    "make",
    [
        lambda: PAGE,
        lambda: type("Markup", (str,), {})(PAGE),
        lambda: PAGE.encode(),
        lambda: bytearray(PAGE.encode()),
        lambda: memoryview(PAGE.encode()),
        lambda: io.BytesIO(PAGE.encode()),
        lambda: io.StringIO(PAGE),
        lambda: gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(PAGE.encode()))),
        OnlyRead,
        lambda: iter(PAGE),
        lambda: [b"", PAGE.encode(), b""],
        lambda: chowder.parse(PAGE),
    ],
)
def test_every_kind_of_source(make):
    assert list(chowder.stream(make())) == EVENTS


def test_a_path_is_read_and_a_str_never_is(tmp_path):
    path = tmp_path / "page.html"
    path.write_text(PAGE, "utf-8")
    assert list(chowder.stream(path)) == EVENTS
    assert Text(str(path)) in list(chowder.stream(str(path)))
    with pytest.raises(FileNotFoundError):
        chowder.stream(tmp_path / "absent.html")


@pytest.mark.parametrize("source", [None, 5])
def test_a_wrong_source_is_refused_at_once(source):
    with pytest.raises(TypeError, match="the source must be bytes"):
        chowder.stream(source)


@pytest.mark.parametrize("mode", ["rb", "r"])
def test_a_pipe_yields_events_as_its_data_arrives(mode):
    reading, writing = os.pipe()
    os.set_blocking(reading, False)  # So that a read too many fails, rather than hangs.
    with open(reading, mode) as source, open(writing, "wb", buffering=0) as sink:
        events = chowder.stream(source, fragment="div")
        for word in ("one", "two"):
            sink.write(f"<p>{word}</p>\n".encode())
            assert Text(word) in list(islice(events, 3))


def test_a_socket_yields_events_as_its_data_arrives():
    source, sink = socket.socketpair()
    source.settimeout(10)
    with source, sink:
        sink.sendall(b"<meta charset=utf-8><p>\xc3\xa9</p>")
        assert Text("é") in chowder.stream(source)


def test_stopping_early_stops_the_reading():
    endless = chain([b"<p>first</p>"], repeat(b"<p>more</p>", 10_000))
    assert Text("first") in chowder.stream(endless)
    assert len(list(endless)) == 10_000


def test_a_closed_stream_ends():
    with chowder.stream(PAGE) as events:
        next(events)
    assert list(events) == []


def test_events_outlive_a_reused_buffer():
    def chunks():
        buffer = bytearray(12)
        for number in range(3):
            buffer[:] = b"<p id=%d>%d</p>" % (number, number)
            yield buffer

    assert list(chowder.stream(chunks(), fragment="div"))[:2] == [
        Start("p", {"id": "0"}),
        Text("0"),
    ]


def test_the_parser_takes_pushed_chunks():
    parser = chowder.Parser()
    events = [event for byte in PAGE.encode() for event in parser.feed(bytes([byte]))]
    assert events + parser.close() == EVENTS
    assert parser.close() == []
    with pytest.raises(ValueError, match="closed"):
        parser.feed("x")


def test_astream_reads_async_iterables_and_readers():
    async def chunks():
        for character in PAGE:
            yield character

    async def main():
        reader = asyncio.StreamReader(limit=8)
        reader.feed_data(PAGE.encode())
        reader.feed_eof()
        return [[e async for e in chowder.astream(source)] for source in (chunks(), reader)]

    assert asyncio.run(main()) == [EVENTS, EVENTS]


def test_positions_count_lines_and_characters_from_one():
    events = chowder.stream("<p>é\r\n  <b>x</b>é<!--c--></p>", fragment="div", positions=True)
    assert [(event.line, event.column) for event in events] == [
        *((1, 1), (1, 4), (2, 3), (2, 6), (2, 7), (2, 11), (2, 12), (2, 20))
    ]


def test_positions_are_absent_unless_asked_for():
    assert {(event.line, event.column) for event in chowder.stream(PAGE)} == {(None, None)}


def test_parse_errors_have_a_code_and_a_position():
    errors = []
    list(chowder.stream("<!doctype html>\n<p a=1 a=2>&#0;", on_error=errors.append))
    assert [(error.code, error.line, error.column) for error in errors] == [
        ("duplicate-attribute", 2, 9),
        ("null-character-reference", 2, 16),
    ]


def test_strict_mode_gives_the_events_before_the_first_error():
    events = []
    with pytest.raises(ParseError, match="line 1, column 28"):
        events += chowder.stream("<!doctype html><p>sound</p></span>", strict=True)
    assert Text("sound") in events
    assert list(chowder.stream(PAGE, strict=True)) == EVENTS


def test_instructions_and_comments():
    events = chowder.stream("<?php echo 1?><?xml v?><!--c-->", fragment="div")
    assert list(events) == [Instruction("php", "echo 1"), Comment("?xml v?"), Comment("c")]


def test_an_instruction_keeps_a_nul():
    assert Instruction("p", "a\0") in chowder.stream("<?p a\0>")


def test_late_attributes_of_the_body_ride_on_its_end():
    events = list(chowder.stream("<body a=1>text<body a=2 b=3>"))
    assert Start("body", {"a": "1"}) in events
    assert dict(events[-2].attrs) == {"b": "3"}


def test_a_real_body_tag_after_stray_content_in_the_head_is_waited_for():
    assert Start("body", {"id": "a"}) in chowder.stream("<head><div>x</div></head><body id=a>")


@pytest.mark.parametrize("context", ["", "<td>", "a b c", 5])
def test_a_bad_fragment_context_is_refused(context):
    with pytest.raises(ValueError, match="fragment must name an element"):
        chowder.stream("", fragment=context)
