"""What holds for any input under any schema."""

import tracemalloc
from collections import deque
from functools import partial
from random import Random
from xml.etree import ElementTree

import pytest

import chowder
from chowder import End, Limits, Schema, Start, Text
from chowder.filters import checked
from chowder.tagsoup import PyxScanner
from chowder.tagsoup._schema import FEATURES
from tests.shared import shared_tool
from tests.tagsoup.running import command
from tests.tagsoup.shapes import SHAPES
from tests.tagsoup.soup import FLAGS, noise, soup

SCHEMAS = ["tagsoup", "xml", "xhtml"]
TIGHT = Limits(depth=8, attributes=2, formatting=2)


def documents(random, count):
    for _ in range(count):
        yield soup(random, size=60).encode()
        yield noise(random, 80).encode()


def random_schemas(random):
    html = Schema.named("tagsoup")
    changed = [html.replace(**{name: random.random() < 0.5 for name in FEATURES}) for _ in range(6)]
    return [*SCHEMAS, Schema(), *changed]


def placed(events):
    return [(event, event.line, event.column) for event in events]


def in_pieces(data, random, **options):
    parser, events, at = chowder.Parser(**options), [], 0
    while at < len(data):
        size = random.choice([1, 1, 2, 3, 9])
        events += parser.feed(data[at : at + size])
        at += size
    return events + parser.close()


@pytest.mark.parametrize("seed", range(3))
def test_balanced_whatever_the_chunks_and_limits(seed):
    random = Random(seed)
    schemas = random_schemas(random)
    for data in documents(random, 200):
        options = {
            "schema": random.choice(schemas),
            "limits": random.choice([TIGHT, Limits()]),
            "fragment": random.choice([None, None, "div", "tr"]),
            "encoding": "utf-8",
            "positions": True,
        }
        events = list(checked(chowder.stream(data, **options)))
        assert placed(in_pieces(data, random, **options)) == placed(events), data
        ElementTree.fromstring(chowder.render(events, "xml"))
        depth = 0
        for event in events:
            depth += (type(event) is Start) - (type(event) is End)
            assert depth <= options["limits"].depth


@pytest.mark.parametrize("schema", SCHEMAS)
@pytest.mark.parametrize("unit", ["é", "&eacute;", "&#x41;", "<![CDATA[]]]>", "\r\n", "\x85", " "])
def test_long_text_is_cut_safely(schema, unit):
    text_of = partial(chowder.stream, schema=schema, fragment="div", encoding="utf-8")
    one = "".join(event.text for event in text_of(unit.encode()))
    for pad in range(4):
        count = 70_000 // len(unit)
        data = ("x" * pad + unit * count).encode()
        events = list(text_of(data))
        assert "".join(event.text for event in events) == "x" * pad + one * count
        assert list(text_of(data[at : at + 4099] for at in range(0, len(data), 4099))) == events


def test_the_commands_xml_is_well_formed():
    random = Random(0)
    flags = [flag for flag in FLAGS if flag not in ("--html", "--method=html", "--pyx")]
    for data in documents(random, 100):
        result = command("tagsoup", "--encoding=utf-8", *random.sample(flags, 3), stdin=data)
        ElementTree.fromstring(result.output)


def test_pyx_reads_back():
    random = Random(0)
    reading = Schema(xml=True, scanner=PyxScanner)
    for data in documents(random, 100):
        pyx = chowder.render(chowder.stream(data, schema="tagsoup", encoding="utf-8"), "pyx")
        events = in_pieces(pyx.encode(), random, schema=reading, encoding="utf-8")
        assert chowder.render(events, "pyx") == pyx


def test_sanitized_html_is_safe_for_a_browser_to_read():
    random = Random(0)
    attack = "<img src=x onerror=go()>"
    for _ in range(600):
        name = random.choice(
            "textarea title xmp noscript iframe style svg math p plaintext".split()
        )
        inner = f"</{name}>{attack}"
        held = [f"<a title='{inner}'>", f"<![CDATA[{inner}]]>", f"<!--{inner}-->", f"<?a {inner}?>"]
        markup = f"{soup(random, size=4)}<{name}>{random.choice(held)}"
        output = chowder.convert(markup, "html", schema=random.choice(SCHEMAS))
        assert not chowder.parse(output).query("[onerror], script"), markup


def shapes():
    outside = shared_tool("shapes").SHAPES
    return {name: lambda size, f=f: b"".join(f(size)) for name, f in outside.items()}


@pytest.mark.parametrize("schema", ["tagsoup", "xml"])
@pytest.mark.parametrize("to", ["text", "markdown"])
def test_shapes_keep_their_words(schema, to):
    for name, shape in shapes().items():
        data = shape(30_000)
        output = chowder.convert(data, to, schema=schema)
        assert (output.count("kelp"), output.count("squid")) == (data.count(b"kelp"), 0), name


@pytest.mark.parametrize("schema", ["tagsoup", "xml"])
@pytest.mark.parametrize("name", SHAPES)
def test_output_grows_with_the_input(schema, name):
    sizes = []
    for data in map(SHAPES[name], (20_000, 40_000)):
        events = list(checked(chowder.stream(data, schema=schema)))
        sizes.append((len(data), len(chowder.render(events, "xml"))))
        words = sum(event.text.count("kelp") for event in events if type(event) is Text)
        assert words == data.count(b"kelp")
    (small, small_output), (large, large_output) = sizes
    assert large_output - small_output <= 10 * (large - small)


@pytest.mark.parametrize("schema", ["tagsoup", "xml"])
@pytest.mark.parametrize(
    "name", ["growing-restarts", "deep-bogons", "declarations-in-scope", "marked-elements"]
)
def test_memory_is_flat(schema, name):
    def peak(size):
        data = SHAPES[name](size)
        chunks = (data[at : at + 4096] for at in range(0, len(data), 4096))
        tracemalloc.start()
        try:
            deque(chowder.stream(chunks, schema=schema), maxlen=0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(70_000) + 100_000 > peak(140_000)


@pytest.mark.parametrize(
    ("markup", "limit"),
    [("<div>" * 9, "depth"), ("<p a b c>", "attributes"), ("<p><b><i><u><p>", "formatting")],
)
def test_limits_are_reported(markup, limit):
    warnings = []
    list(chowder.stream(markup, schema="tagsoup", limits=TIGHT, on_warning=warnings.append))
    assert [warning.partition(":")[0] for warning in warnings] == [limit]
    with pytest.raises(chowder.LimitError):
        list(chowder.stream("<div>" * 9, schema="tagsoup", limits=TIGHT, strict=True))


@pytest.mark.parametrize("schema", SCHEMAS)
@pytest.mark.parametrize("opening", ["<a b='", "</", "<!--", "<?", "<!"])
def test_a_token_past_the_size_limit_is_refused(schema, opening):
    parser = chowder.Parser(schema=schema, limits=Limits(size=100))
    with pytest.raises(chowder.LimitError, match="size limit"):
        parser.feed(opening + "x" * 200)
