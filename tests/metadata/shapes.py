"""Pages that try to make their metadata outgrow them. Each takes a size in bytes."""

LD = "<script type=application/ld+json>"


def fill(unit, size):
    return unit * max(1, size // len(unit))


def numbered(unit, size):
    count = max(1, size // len(unit.format(n=size // 50, next=size // 50)))
    return "".join(unit.format(n=n, next=n + 1) for n in range(count))


def nested(opening, closing, size):
    """Runs of 200 levels that each hold all of one text."""
    text = "word " * (size // 25)
    return fill(opening * 200 + text + closing * 200, size)


SHAPES = {
    "itemref-chain": lambda size: (
        "<p itemscope itemref=i0>"
        + numbered("<p id=i{n} itemprop=p itemscope itemref=i{next}>", size)
    ),
    "itemref-doubling": lambda size: (
        "<p itemscope itemref=i0>"
        + numbered("<p id=i{n} itemprop='a b' itemscope itemref=i{next}>", size)
    ),
    "itemref-everyone": lambda size: (
        "<div id=all>" + fill("<p itemprop=p itemscope itemref=all>", size)
    ),
    "itemref-fan-out": lambda size: (
        f"<div id=x>{fill('<b itemprop=p>v</b>', size // 2)}</div>"
        + fill("<p itemscope itemref=x>", size // 2)
    ),
    "itemref-long-text": lambda size: (
        f"<p id=x itemprop=p>{fill('word ', size // 2)}"
        + fill("<p itemscope itemref=x>", size // 2)
    ),
    "itemref-many-names": lambda size: (
        f"<p id=x itemprop='{numbered('n{n} ', size // 2)}'>v"
        + fill("<p itemscope itemref=x>", size // 2)
    ),
    "itemref-one-id": lambda size: (
        f"<div id=x>{fill('<b itemprop=p>v</b>', size // 2)}</div>"
        + f"<p itemscope itemref='{fill('x ', size // 2)}'>"
    ),
    "many-names": lambda size: (
        f"<p itemscope><b itemprop='{numbered('n{n} ', size // 2)}'>" + fill("word ", size // 2)
    ),
    "nested-items": lambda size: fill("<div itemprop='a b' itemscope>", size),
    "nested-empty-items": lambda size: nested("<div itemscope>", "</div>", size),
    "nested-properties": lambda size: (
        "<div itemscope>" + nested("<div itemprop=p property=og:p>", "</div>", size)
    ),
    "nested-headings": lambda size: nested("<h1><div>", "</div></h1>", size),
    "nested-links": lambda size: nested("<a href=x><object>", "</object></a>", size),
    "heading-of-links": lambda size: "<h1>" + fill("<a href=#x>#</a><b id=y></b>", size),
    "long-base": lambda size: (
        f"<base href='http://h/{'a' * (size // 2)}/'>"
        + fill("<a href=x></a><img src=x><link rel=icon href=x>", size // 2)
    ),
    "long-prefix": lambda size: (
        f"<div prefix='a: x:{'a' * (size // 2)}'>"
        + numbered("<p about=a:{n} property=a:{n}>", size // 2)
    ),
    "long-vocab": lambda size: (
        f"<div vocab='x:{'a' * (size // 2)}'>" + numbered("<p property=p{n}>", size // 2)
    ),
    "long-subject": lambda size: (
        f"<div about='{'a' * (size // 2)}' rev=x:p>" + numbered("<img src={n}>", size // 2)
    ),
    "many-prefixes": lambda size: (
        f"<div prefix='{numbered('p{n}: x: ', size // 2)}'>"
        + fill("<p prefix='a: b:' property=a:p>", size // 2)
    ),
    "open-relations": lambda size: (
        f"<div rel='{numbered('x:{n} ', size // 2)}'>" + numbered("<img src={n}>", size // 2)
    ),
    "meta-many-names": lambda size: (
        f"<meta property='{numbered('og:{n} ', size // 2)}' content='{'a' * (size // 2)}'>"
    ),
    "json-deep": lambda size: LD + fill('{"a":[', size),
    "json-deep-enough": lambda size: fill(LD + '{"a":' * 100 + "1" + "}" * 100 + "</script>", size),
    "json-open-comments": lambda size: LD + fill("<!-- /* //\t", size),
    "json-quotes": lambda size: LD + fill("\\\"'", size),
    "json-commas": lambda size: LD + "[" + fill(", ", size),
    "json-many-values": lambda size: LD + fill('{"a":1}', size),
    "json-one-author": lambda size: (
        f'{LD}[{{"@id":"a","name":"{"a " * (size // 4)}"}},'
        + '{"@type":"Article","author":['
        + fill('{"@id":"a"},', size // 2)
        + "null]}]"
    ),
    "json-broken-blocks": lambda size: fill(LD + "{</script>", size),
    "json-huge": lambda size: LD + "[" + numbered('{{"@id":"{n}","a":[{n}]}},', size) + "{}]",
    "json-huge-string": lambda size: LD + '{"a":"' + fill("\n\\q\\ud800", size) + '",}',
    "json-many-types": lambda size: (
        f'{LD}[{{"@id":"a","name":"{"&amp;" * (size // 10)}"}},'
        + fill('{"@type":"Article","author":{"@id":"a"}},', size // 2)
        + "null]"
    ),
    "json-spaces": lambda size: (
        LD + "{" + fill("<!--" + " " * 50, size // 2) + fill(" ", size // 2)
    ),
    "many-links": lambda size: fill("<a href=x>y</a>", size),
    "many-images": lambda size: fill("<a href=x><img srcset='y 1x, z 2x' alt=' '></a>", size),
    "many-headings": lambda size: numbered("<h1>a</h1><h6 id={n}>b</h6>", size),
    "many-metas": lambda size: numbered("<meta property=og:image:{n} name=dc.{n} content=x>", size),
    "many-head-links": lambda size: numbered(
        "<link rel='schema.{n} alternate icon' href=//purl.org/dc/>", size
    ),
    "many-items": lambda size: fill(
        "<p itemscope itemtype=Article><b itemprop=author>a</b></p>", size
    ),
    "itemref-ring": lambda size: numbered(
        "<p id=i{n} itemprop=p itemscope itemref='i{next} i0'>", size
    ),
    "deep-then-properties": lambda size: (
        "<div itemscope>" + fill("<div id=a>" * 400 + "<b itemprop=p>v</b>" + "</div>" * 400, size)
    ),
    "deep-rdfa": lambda size: fill("<div typeof=x:T property=x:p rel=x:r prefix='a: b:'>t", size),
    "long-canonical": lambda size: f"<link rel=canonical href='{fill('../a/./', size)}'>",
}
