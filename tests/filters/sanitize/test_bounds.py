"""The writers on documents of every shape. `asv_benchmarks/bounds.py` times them."""

import tracemalloc
from collections import deque

import pytest
from lxml import etree

import chowder
from chowder import writers
from chowder.filters import sanitize
from tests.shared import shared_tool


@pytest.mark.parametrize(
    ("to", "options"),
    [
        ("text", {}),
        ("html", {}),
        ("html", {"sanitize": False}),
        ("html", {"pretty": True}),
        ("xml", {}),
        ("xml", {"sanitize": False}),
    ],
    ids=str,
)
def test_every_shape_keeps_its_words_within_ten_times_its_size(to, options):
    shapes = shared_tool("shapes")
    for name, shape in shapes.SHAPES.items():
        page = b"".join(shape(60_000))
        output = chowder.convert(page, to, **options)
        assert len(output.encode()) <= 10 * len(page), name
        assert output.count(shapes.VISIBLE) == page.decode().count(shapes.VISIBLE), name
        if options.get("sanitize", True):
            assert shapes.HIDDEN not in output, name
        if to == "xml":
            etree.fromstring(output.encode(), etree.XMLParser(huge_tree=True))


@pytest.mark.parametrize("to", ["text", "html", "xml"])
def test_memory_does_not_grow_with_the_document(to):
    def peak(units):
        markup = "<ol><li>a<pre>b\n</pre></ol><table><td rowspan=2>c<td>d<br>e</table><x-y>f</x-y>"
        unit = list(chowder.stream(markup + "word " * 50, fragment="body"))
        events = (event for _ in range(units) for event in unit)
        tracemalloc.start()
        try:
            deque(getattr(writers, to)(sanitize(events)), maxlen=0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(200)  # For what is done once, such as imports.
    assert peak(4000) < peak(600) + 10_000  # Each makes several pieces of output.
