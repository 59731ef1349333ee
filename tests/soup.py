"""Seeded tag soup that leans on every repair rule."""

import random

GROUPS = [
    "a b i em font nobr code u",
    "div p span li ul ol dd dt dl h1 h2 pre blockquote button form address center section",
    "table tr td th tbody thead tfoot caption col colgroup",
    "select option optgroup hr input textarea datalist keygen",
    "svg math foreignObject desc title mi mtext annotation-xml path mglyph",
    "html head body meta link style script noscript template base",
    "br img object marquee ruby rt rp rb rtc image xmp iframe x-y dialog listing",
    "frameset frame noframes",
]
ATTRIBUTES = [""] * 12 + [
    " id=1",
    ' class="a b"',
    " type=hidden",
    " color=red",
    " encoding=text/html",
    " viewbox='0 1' X=&amp;",
    " a=1 a=2",
    "/",
]
TEXTS = ["x", "word ", " ", "\n", "\r\n", "é€𠮷", "&amp;", "&notit;", "&#x41", "a < b", "&#10;"]
OTHERS = ["<!--c-->", "<!-->", "<?pi data?>", "<![CDATA[d]]>", "<!x>", "</>", "<!doctype html>"]


def soup(seed, most_tokens=30):
    rng = random.Random(seed)
    groups = rng.sample(GROUPS, rng.randint(1, 3)) + GROUPS[: rng.randint(0, 2)]
    names = [rng.choice(rng.choice(groups).split()) for _ in range(rng.randint(2, 12))]
    parts = [rng.choice(["", "<!doctype html>"])]
    for _ in range(rng.randint(1, most_tokens)):
        kind = rng.random()
        if kind < 0.48:
            parts.append(f"<{rng.choice(names)}{rng.choice(ATTRIBUTES)}>")
        elif kind < 0.72:
            parts.append(f"</{rng.choice(names)}>")
        else:
            parts.append(rng.choice(TEXTS if kind < 0.96 else OTHERS))
    return "".join(parts)


def cut(data, seed):
    """The data in chunks of random sizes."""
    rng = random.Random(seed)
    largest = rng.choice([1, 3, 20, 1000] if len(data) < 5000 else [100, 5000, 70_000])
    at = 0
    while at < len(data):
        size = rng.randint(1, largest)
        yield data[at : at + size]
        at += size


CHILDREN = {
    "table": "tbody thead caption",
    "tbody": "tr",
    "thead": "tr",
    "tr": "td th",
    "ul": "li",
    "dl": "dt dd",
    "head": "meta link script style title",
    "svg": "g path title clippath style foreignObject",
    "g": "g path desc a",
}
ODD_ATTRIBUTES = [" a", " a b=c", "\n a='b'\tc=d ", ' a="b"c', " a =b", " a=b/", " A_b:c=''", " /"]


def nearly_sound(seed, most_tokens=80):
    """Markup that mostly nests as it should, with a fault here and there."""
    rng = random.Random(seed)
    names = " ".join(rng.sample(GROUPS, 2) + GROUPS[:2] + ["table svg ul script"]).split()
    faults = rng.choice([0, 0.02, 0.1])
    stack = rng.choice([["head"], ["body"], ["body"], []])
    parts = [rng.choice(["", "<!doctype html>"]), *(f"<{name}>" for name in stack)]
    for _ in range(rng.randint(1, most_tokens)):
        children = CHILDREN.get(stack[-1]) if stack else None
        kind = rng.random()
        if rng.random() < faults:
            parts.append(soup(rng.random(), 2) + rng.choice(["", "", "\0"]))
        elif kind < 0.4:
            stack.append(rng.choice(children.split() if children else names))
            parts.append(f"<{stack[-1]}{rng.choice(ATTRIBUTES + ODD_ATTRIBUTES)}>")
        elif kind < 0.72 and stack:
            parts.append(f"</{stack.pop()}>")
        else:
            parts.append(rng.choice([" ", "\r\n\t", "<!--c-->"] if children else TEXTS))
    return "".join(parts)


READABLE = (
    "div div p p ul ol li li h2 blockquote dl dt dd details summary figure table tr td caption pre "
    "xmp a a span span b i code q sup rt math svg text button nav option textarea legend"
).split()
LOOKS = [
    *["", "", "", " href=/a", " class=b", " hidden", " aria-label=C"],
    *[" style='white-space:pre-wrap'", " style='display:block'"],
]
BITS = ["Ab cd", "e", "&nbsp;", "<br>", "<hr>", "<img src=f alt=g>", "<input type=checkbox>"]


def indented(seed):
    """Elements that a reader sees, with white space between most tags."""
    rng = random.Random(seed)
    names, stack, parts = rng.sample(READABLE, 7), [], []
    for _ in range(rng.randint(1, 30)):
        kind = rng.random()
        if kind < 0.4:
            stack.append(rng.choice(names))
            parts.append(f"<{stack[-1]}{rng.choice(LOOKS)}>")
        else:
            parts.append(f"</{stack.pop()}>" if stack and kind < 0.7 else rng.choice(BITS))
        parts.append(rng.choice(["", " ", "\n  "]))
    return "".join(parts) + "<!-- the end of the page -->"
