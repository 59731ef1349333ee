"""What must hold for any bytes. Each target takes them and raises if it finds a fault."""

import contextlib
import re
from xml.parsers import expat

import chowder
from chowder import Limits, Policy, filters
from tests.soup import cut, nearly_sound, soup
from tests.trees import dump, lexbor_dump

TIGHT = Limits(window=4, window_bytes=40, depth=9, formatting=2, attributes=2, nesting=2)
CONTEXTS = [None, None, "div", "tr", "select", "template", "svg path", "textarea"]
SCHEMAS = ["html", "html", "tagsoup", "xml", "xhtml"]
# Where lexbor departs from the standard. test_parser_properties.py has cases.
DISPUTED = re.compile(rb"<(image|textarea|col|frameset|selectedcontent|![^>]*$)", re.IGNORECASE)
SELECTED_PAGE = "<div id=a class='b c'><p lang=en-GB>x<b></b><p><a href=/d>y</a></div><ul><li><li>"
STYLED = Policy.default().replace(
    attributes={"*": ["style", "href", "src", "srcset"]}, css_properties=["color", "background"]
)


def reading_options(data):
    """The first byte chooses, so that the fuzzer can steer."""
    choice = data[0] if data else 0
    schema = SCHEMAS[choice % 5]
    return {
        "schema": schema,
        "fragment": CONTEXTS[choice >> 3 & 7] if schema == "html" else None,
        "limits": TIGHT if choice & 64 else None,
        "encoding": "utf-8" if choice & 128 else None,
    }


def events(data):
    """Balance, and independence of the chunks."""
    options, markup = reading_options(data), b"<p>"[: len(data) % 2 * 3] + data[1:]
    try:
        whole = list(filters.checked(chowder.stream(markup, **options)))
    except chowder.BinaryInputError:
        return
    parts = chowder.stream(cut(markup, len(data)), positions=True, on_error=repr, **options)
    assert list(parts) == whole


def tree(data):
    """Agreement with lexbor."""
    text = data.decode("utf-8", "replace").removeprefix("\ufeff")
    warnings = []
    ours = dump(chowder.stream(text, on_warning=warnings.append), lexbor=True)
    if not warnings and not DISPUTED.search(data) and ours != lexbor_dump(text):
        assert is_lexbors_slip(text) or is_lexbors_slip(text.replace("\0", ""))


def is_lexbors_slip(text):
    """No pattern finds its slip in the adoption agency, so ask a third, whose own is over NUL."""
    import turbohtml

    differs = dump(chowder.stream(text), lexbor=True) != lexbor_dump(text)
    # Only the tree has the attributes of a late html or body tag on the start.
    ours = chowder.render(chowder.parse(text).events(), "html")
    ours = ours.replace('<meta charset="utf-8">', "", 1)  # The writer adds it.
    third = turbohtml.parse(text).serialize()
    return differs and re.sub(r"\?+>", ">", ours) == re.sub(r"\?+>", ">", third)  # Ends of PIs.


def writers(data):
    """No writer or default filter fails, and XML is well-formed."""
    options = reading_options(data) | {"encoding": "utf-8"}
    markup = b"<!>" + data[1:]  # No magic number starts so.
    for sanitize in (True, False):
        document = chowder.convert(markup, "xml", sanitize=sanitize, **options)
        expat.ParserCreate(namespace_separator=" ").Parse(document.encode(), True)
    for to in ("markdown", "djot", "text", "html", "pyx"):
        chowder.convert(markup, to, **options).encode()
    chowder.convert(markup, "html", pretty=True, sanitize=False, **options)
    chowder.convert(markup, wrap=20, links="reference", spans="repeat", raw_html=False, **options)
    chowder.convert(markup, main_content=True, metadata=chowder.Metadata(), **options)


def selectors(data):
    """A selector is refused by name, or matches the same in the stream and in the tree."""
    selector, _, markup = data.decode("utf-8", "replace").partition("\n")
    markup = markup or SELECTED_PAGE
    with contextlib.suppress(chowder.SelectorError):
        marked = filters.set_attrs(chowder.stream(markup), selector, {"data-matched": ""})
        count = sum(isinstance(e, chowder.Start) and "data-matched" in e.attrs for e in marked)
        assert count == len(chowder.parse(markup).query(selector)) or "template" in markup.lower()


def values(data):
    """The checks of CSS and URLs: what passes them once passes again, and is never a script."""
    value = data.decode("utf-8", "replace")
    start = chowder.Start("img", dict.fromkeys(["style", "href", "src", "srcset"], value))
    once = list(filters.sanitize([start, chowder.End("img")], STYLED))
    assert list(filters.sanitize(once, STYLED)) == once
    address = re.sub("[\t\n\r]", "", once[0].get("href", "")).lstrip("".join(map(chr, range(33))))
    assert not re.match("javascript:", address, re.IGNORECASE | re.ASCII)
    list(filters.preset(filters.absolute_urls([start, chowder.End("img")], "http://a.example/b/")))


TARGETS = {target.__name__: target for target in (events, tree, writers, selectors, values)}
_WRITTEN_SEEDS = {
    "selectors": [
        "div > p:first-child, #a .b ~ ul li:nth-last-child(2n+1 of li)",
        "[lang|='en' i]:not(:has(> b, + p)):is(:empty, :root, :only-of-type)",
        '\\31 a:where(*[href^="/"]):nth-of-type(even)\n<a href=/>',
    ],
    "values": [
        "color: rgb(1, 2, 3); background: url('https://a.example/b.png') /* c */ !important",
        "display: \\6e one",
        "https://user@a.example:80/b/../c?d#e 2x, //[::1]/f 100w",
        "data:image/png;base64,AAAA",
        "javascript:void(0)",
    ],
    "writers": [
        "<pre class=language-c><code>a\n```\n</code></pre><ol start=3><li><input type=checkbox>1.",
        "<table><tr><th align=right colspan=2>a|b<tr><td rowspan=2><ul><li>*c*</table>",
        "<math><mfrac><mi>a</mi><msup><mn>1</mn><mo>+</mo></msup></mfrac></math><sup>2</sup>",
        "<a href='/a b' title='\"'><img src=a.png alt=[b] srcset='c 2x'></a><del>~</del><q>c</q>",
        "<div itemscope itemref=a typeof=b><p id=a itemprop=c property=d>e</div><dl><dt>a<dd>b",
    ],
}


def seeds(name):
    written = [f" {text}" for text in _WRITTEN_SEEDS.get(name, ())]
    if name in ("selectors", "values"):
        return [text.encode() for text in written]
    generated = [
        bytes([seed]) + make(seed).encode() for seed in range(256) for make in (soup, nearly_sound)
    ]
    return [text.encode() for text in written] + generated
