"""Generated markup and events, and ways to read them back."""

from selectolax.lexbor import LexborHTMLParser

import chowder
from chowder import Comment, Doctype, End, Instruction, Start, Text, filters, writers
from chowder.filters import Policy

# Every address is relative or on loopback. `ran` is for the browser test to define.
RUN = "ran(1)"
URLS = [
    "/page",
    "#top",
    "a:b/c",
    "?q=a:b",
    "http://127.0.0.1/x",
    "//localhost/x",
    "\\\\localhost\\x",
    "HTTP://127.0.0.1@localhost/",
    "mailto:a@localhost",
    f"javascript:{RUN}",
    f" JaVa\tScRiPt:{RUN}",
    f"&#1;java&#10;script&colon;{RUN}",
    f"vbscript:{RUN}",
    f"data:text/html,<script>{RUN}</script>",
    "data:image/png;base64,AAAA",
    f"data:image/svg+xml,<svg onload={RUN}>",
    f"/a 1x,javascript:{RUN} 2x",
    "http://127.0.0.1/a 1x, http://localhost/b 2x",
]
STYLES = [
    "color:red",
    "color: red; position: fixed",
    f"width:expression({RUN})",
    f"background:url(javascript:{RUN})",
    "background:url( 'http://localhost/x' );color:rgb(0 0 0/50%)",
    "background:\\75rl(//localhost/x)",
    "background:image-set('//localhost/x' 1x)",
    "background:url(http://127.0.0.1/x)",
    "color:red/*;*/;font-family:'a;b",
    f"font-family:'</style><img src=x onerror={RUN}>'",
]
PAYLOADS = [
    f"<script>{RUN}</script>",
    f"<img src=x onerror={RUN}>",
    f"<svg onload={RUN}></svg>",
    f"<details open ontoggle={RUN}>x</details>",
    f"<iframe srcdoc='<script>parent.{RUN}</script>'></iframe>",
    f"<iframe src='javascript:parent.{RUN}'></iframe>",
    f"<a href='javascript:{RUN}'>x</a>",
    f"<svg><a xlink:href='javascript:{RUN}'><text>x</text></a></svg>",
    f"<svg><script>{RUN}</script></svg>",
    f"<svg><a><set attributeName=href to='javascript:{RUN}'/><text>x</text></a></svg>",
]
ORDINARY = (
    "a b blockquote br button code custom-tag dd div dl dt em font form h1 h2 hr img input label "
    "li nobr o:p object ol option p pre rt ruby section select span sub ul video"
).split()
TABLES = "caption col colgroup table table tbody td td th tr".split()
FOREIGN = (
    "svg svg math math foreignObject desc title mtext mi annotation-xml mglyph malignmark g text "
    "circle image use"
).split()
TEXTUAL = (
    "style style script noscript noscript textarea title xmp iframe noembed noframes template "
    "listing"
).split()
STRUCTURE = "html head body frameset frame plaintext meta base link".split()
NAMES = ORDINARY + TABLES * 2 + FOREIGN * 2 + TEXTUAL + STRUCTURE
WORDS = [
    "kelp",
    " tide ",
    "\n",
    "\n\nline",
    "a < b",
    "&amp;",
    "&lt;b&gt;",
    "&nbsp;",
    "&#13;",
    "é𠮷",
]
ODDITIES = ["<!--", "-->", "<!-- note -->", "<![CDATA[", "]]>", "<?pi data?>", "\0", "\x0b", "'\""]

# All that a policy can be asked for, to try the rules that hold whatever it says.
PERMISSIVE = Policy(
    tags=[*NAMES, "set", "details"],
    attributes={"*": "*"},
    only_if={},
    css_properties="*",
    url_hosts="127.0.0.1",
    keep_comments=True,
)
POLICIES = {
    "default": Policy.default(),
    "comments": Policy.comments(),
    "text_only": Policy.text_only(),
    "permissive": PERMISSIVE,
    "escaping": Policy(refused="escape"),
    "dropping": Policy(refused="drop", css_properties="color background"),
}


def attribute(random):
    match random.randrange(7):
        case 0 | 1:
            name = random.choice(["href", "src", "srcset", "xlink:href", "action", "cite", "data"])
            value = random.choice(URLS)
        case 2:
            name, value = "style", random.choice(STYLES)
        case 3:
            name, value = random.choice(["onerror", "ONLOAD", "onclick"]), RUN
        case 4:
            name = random.choice(["title", "id", "class"])
            value = f"</{random.choice(TEXTUAL)}>--><img src=x onerror={RUN}>"
        case _:
            name, value = random.choice(
                [
                    ("encoding", "text/html"),
                    ("type", "checkbox"),
                    ("type", "hidden"),
                    ("color", "red"),
                    ("fill", "url(//localhost/x#a)"),
                    ("rel", "me"),
                    ("class", "a b"),
                    ("@click", "a"),
                    ("xmlns", "urn:a"),
                    ("xmlns:o", "urn:o"),
                    ("hidden", ""),
                ]
            )
    return f' {name}="{value}"'


def soup(random, names=NAMES, length=24):
    """Misnested markup, full of what a sanitizer must catch."""
    parts = []
    for _ in range(random.randrange(1, length)):
        roll = random.random()
        if roll < 0.1:
            name = random.choice(["a href", "a rel=me href", "img src", "img srcset", "q cite"])
            parts.append(f'<{name}="{random.choice(URLS)}">')
        elif roll < 0.55:
            attributes = "".join(attribute(random) for _ in range(random.choice([0, 0, 1, 2])))
            parts.append(f"<{random.choice(names)}{attributes}>")
        elif roll < 0.70:
            parts.append(f"</{random.choice(names)}>")
        elif roll < 0.83:
            parts.append(random.choice(WORDS))
        elif roll < 0.88:
            parts.append(f"a{{{random.choice(STYLES)}}}")
        elif roll < 0.93:
            parts.append(random.choice(ODDITIES))
        else:
            parts.append(random.choice(PAYLOADS))
    return "".join(parts)


_PIECES = [
    *"ab1-._: \t\n\r\f\0\x01\x7f\x85<>&\"'=/?!]#%é×·\u0300\u2070\ufffe\uffff\ud800𠮷",
    *["--", "]]>", "?>", "xml", "xmlns", "xmlns:", "xlink:", "xml:id", "p:", "html", "script"],
    *["http://", "http://www.w3.org/XML/1998/namespace", "http://www.w3.org/2000/xmlns/"],
]


def odd_text(random):
    return "".join(random.choices(_PIECES, k=random.choice([0, 1, 1, 1, 2, 2, 3, 6])))


def odd_events(random):
    """Balanced, but nothing that a parser would give."""
    events, ends = [], []
    for _ in range(random.randrange(12)):
        roll = random.randrange(10)
        if roll < 4:
            name = random.choice([odd_text(random), odd_text(random), random.choice(NAMES)])
            namespace = random.choice(["html", "html", "svg", "math", "", odd_text(random)])
            attrs = {odd_text(random): odd_text(random) for _ in range(random.randrange(4))}
            events.append(Start(name, attrs, namespace))
            ends.append(End(name, namespace))
        elif roll < 6 and ends:
            events.append(ends.pop())
        elif roll < 8:
            events.append(Text(odd_text(random)))
        else:
            a, b, c = (odd_text(random) for _ in range(3))
            odd = [Comment(a), Instruction(a, b), Doctype(a, b, c), Doctype(a, None, c)]
            events.append(random.choice(odd))
    return events + ends[::-1]


def element(name, *children, attrs=None, namespace="html"):
    """Events for an element. A child is a string or a list of events."""
    inner = [e for child in children for e in ([Text(child)] if isinstance(child, str) else child)]
    return [Start(name, attrs, namespace), *inner, End(name, namespace)]


def to_html(events, **options):
    return "".join(writers.html(events, **options))


def to_xml(events, **options):
    return "".join(writers.xml(events, **options))


def fragment(markup, **options):
    return chowder.stream(markup, fragment="body", **options)


def cleaned(markup, policy=None, **options):
    return to_html(filters.checked(filters.sanitize(fragment(markup), policy, **options)))


def text_of(events):
    return "".join(event.text for event in events if isinstance(event, Text))


def lexbor_nodes(markup):
    """Every node of lexbor's tree, those in templates too."""
    # Its API has no way into a template, and as a tag `object` nests what it holds in the same way.
    for version in {
        markup,
        markup.replace("<template", "<object").replace("</template", "</object"),
    }:
        yield from LexborHTMLParser(version).root.parent.traverse()
