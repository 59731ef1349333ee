"""The built-in schemas. The facts of "tagsoup" are those that TagSoup 1.2.1 shows when it runs."""

from collections.abc import Iterator
from functools import cache
from html.entities import html5

from chowder._core.tags import NAMESPACE_URIS
from chowder.tagsoup._schema import Attribute, Element, Schema

_FLOW = "block inline text"
_PHRASE = "inline text"
_IN_LINKS = "inline nolink"
_RESTARTABLE = (
    "abbr acronym b bdo big blink cite code dfn em i kbd q rb rbc rp rt rtc ruby s samp small "
    "strike strong sub sup tt u"
)
_TITLES = "h1 h2 h3 h4 h5 h6"
_ROWS_AND_CELLS = "col colgroup tbody td tfoot th thead tr"

# Elements: (contains, member of, parent).
_MODELS = {
    "html": ("html", "root", None),
    "head": ("head", "html", "html"),
    "body": (_FLOW, "body html", "html"),
    "frameset": ("frame", "frame html", "html"),
    "frame": ("", "frame", "frameset"),
    "noframes": ("block body inline", "block frame html", "html"),
    "script": ("text", "*", "html"),
    # The head.
    "title": ("text", "head", "head"),
    "base bgsound isindex meta": ("", "head", "head"),
    "link": ("", "head inline", "head"),
    "style": ("text", "head inline", "head"),
    # Blocks.
    "blockquote center div noscript": (_FLOW, "block", "body"),
    f"{_TITLES} listing pre xmp": (_PHRASE, "block", "body"),
    "address": ("inline p text", "block", "body"),
    "p": ("inline table text", "block p", "body"),
    "hr": ("", "block", "body"),
    "del": (_FLOW, "block blockinline inline", "body"),
    "ins": (_FLOW, "block inline", "body"),
    # Lists.
    "dir menu ol ul": ("li", "block", "body"),
    "li": (_FLOW, "li", "ul"),
    "dl": ("def", "block", "body"),
    "dt": (_PHRASE, "def", "dl"),
    "dd": (_FLOW, "def", "dl"),
    # Phrases, and what is embedded in them.
    "a": ("nolink text", "inline", "body"),
    f"{_RESTARTABLE} canvas comment font marquee nobr span var": (_PHRASE, _IN_LINKS, "body"),
    "basefont br img wbr": ("", _IN_LINKS, "body"),
    "iframe": (_FLOW, _IN_LINKS, "body"),
    "applet": (f"{_FLOW} param", _IN_LINKS, "body"),
    "object": (f"{_FLOW} param", f"{_IN_LINKS} head", "body"),
    "param": ("", "param", "object"),
    "map": ("area block", "inline", "body"),
    "area": ("", "area", "map"),
    # Tables.
    "table": ("form tabular", "block table", "body"),
    "caption": (_PHRASE, "tabular", "table"),
    "colgroup": ("col", "tabular", "table"),
    "col": ("", "col tabular", "table"),
    "tbody": ("tr", "tabular", "table"),
    "tfoot thead": ("cell form tr", "tabular", "table"),
    "tr": ("cell form", "tabular tr", "tbody"),
    "td th": (_FLOW, "cell", "tr"),
    # Forms.
    "form": (f"{_FLOW} cell nolink tr", "block form", "body"),
    "fieldset": (f"{_FLOW} legend", "block", "form"),
    "legend": (_PHRASE, "legend", "fieldset"),
    "button": (_FLOW, _IN_LINKS, "form"),
    "label": (_PHRASE, _IN_LINKS, "form"),
    "input": ("", _IN_LINKS, "form"),
    "textarea": ("text", "inline", "form"),
    "select": ("options", "inline", "form"),
    "optgroup": ("options", "options", "select"),
    "option": ("text", "option options", "select"),
}
_FLAGS = {
    "restartable": f"{_RESTARTABLE} del ins",
    "unclosable": "form table",
    "raw_text": "script style",
}

# Type, then attribute, then the elements that have it. An element's come in alphabetical order.
_TYPED = {
    "NMTOKEN": {
        "align": f"{_TITLES} {_ROWS_AND_CELLS} applet caption div hr iframe img input legend "
        "object p table",
        "cols rows": "textarea",
        "frame rules": "table",
        "hreflang": "a link",
        "http-equiv name": "meta",
        "maxlength": "input",
        "scope": "td th",
        "size": "select",
        "start": "ol",
        "tabindex": "a area button input object select textarea",
        "type": "ul",
        "valign": _ROWS_AND_CELLS,
        "value": "li",
        "width": "marquee pre xmp",
    },
    "BOOLEAN": {
        "checked": "input",
        "compact": "dir dl menu ol ul",
        "declare": "object",
        "defer": "script",
        "disabled": "button input optgroup option select textarea",
        "ismap": "img input",
        "multiple": "select",
        "nohref": "area",
        "noresize": "frame",
        "noshade": "hr",
        "nowrap": "td th",
        "readonly": "input textarea",
        "selected": "option",
    },
    "IDREF": {"for": "label"},
    "IDREFS": {"headers": "td th"},
}
_DEFAULTS = {
    "a area": {"shape": "rect"},
    "br": {"clear": "none"},
    "button": {"type": "submit"},
    "col colgroup": {"span": "1"},
    "form": {"enctype": "application/x-www-form-urlencoded", "method": "get"},
    "frame iframe": {"frameborder": "1", "scrolling": "auto"},
    "input": {"type": "text"},
    "param": {"valuetype": "data"},
    "rt": {"rbspan": "1"},
    "td th": {"colspan": "1", "rowspan": "1"},
}
_COMMON = {"class": "NMTOKEN", "dir": "NMTOKEN", "id": "ID", "lang": "NMTOKEN"}

# TagSoup's entities predate the HTML standard's. It lacks those of two characters, and these.
_LATER_ENTITIES = (
    "AMP Because Breve COPY CenterDot Diamond DotDot DownArrow DownBreve ExponentialE ForAll GT LT "
    "LeftArrow LeftRightArrow LongLeftArrow LongLeftRightArrow LongRightArrow Lsh QUOT REG "
    "RightArrow Rsh Square Sum TRADE Therefore TripleDot UnderBar UpArrow UpDownArrow bsolhsub "
    "suphsol tdot"
)
_OLDER_MEANINGS = {
    "LeftAngleBracket lang langle": "\u2329",
    "RightAngleBracket rang rangle": "\u232a",
    "OverBar": "\u00af",
    "OverBrace": "\ufe37",
    "OverParenthesis": "\ufe35",
    "UnderBrace": "\ufe38",
    "UnderParenthesis": "\ufe36",
    "angst": "\u212b",
    "epsi": "\u03f5",
    "epsiv varepsilon": "\u03b5",
    "lbbrk": "\u2997",
    "rbbrk": "\u2998",
    "ohm": "\u2126",
    "phi": "\u03d5",
    "phiv varphi": "\u03c6",
    "race": "\u29da",
}
# ISO's Greek: each name here is followed by "gr". TagSoup also lists names such as `b.alpha`, but
# cannot read them.
_GREEK = dict(
    zip(
        "a b g d e z ee th i k l m n x o p r s t u ph kh ps oh "
        "aac eac eeac iac oac uac ohac idi udi".split(),
        "αβγδεζηθικλμνξοπρστυφχψωάέήίόύώϊϋ",
        strict=True,
    )
)
_GREEK_WITHOUT_CAPITALS = {"sfgr": "ς", "idiagr": "ΐ", "udiagr": "ΰ"}
_XML_ENTITIES = {"amp": "&", "apos": "'", "gt": ">", "lt": "<", "quot": '"'}


def _attributes_of(element: str) -> Iterator[tuple[str, Attribute]]:
    for kind, owners in _TYPED.items():
        for names, elements in owners.items():
            if element in elements.split():
                yield from ((name, Attribute(kind)) for name in names.split())
    for elements, defaults in _DEFAULTS.items():
        if element in elements.split():
            yield from ((name, Attribute(default=value)) for name, value in defaults.items())


def _elements() -> Iterator[tuple[str, Element]]:
    for names, (contains, member_of, parent) in _MODELS.items():
        for name in names.split():
            flags = {flag: name in owners.split() for flag, owners in _FLAGS.items()}
            attributes = dict(sorted(_attributes_of(name)))
            yield (
                name,
                Element(
                    contains=contains,
                    member_of=member_of,
                    parent=parent,
                    attributes=attributes,
                    **flags,
                ),
            )


def _html_entities() -> dict[str, str]:
    return {name[:-1]: text for name, text in html5.items() if name.endswith(";")}


def _tagsoup_entities() -> dict[str, str]:
    entities = {name: text for name, text in _html_entities().items() if len(text) == 1}
    for name in _LATER_ENTITIES.split():
        del entities[name]
    for names, text in _OLDER_MEANINGS.items():
        entities.update(dict.fromkeys(names.split(), text))
    for name, letter in _GREEK.items():
        stem = name.removesuffix("ac").removesuffix("di")
        entities[f"{name}gr"] = letter
        entities[f"{stem.upper()}{name[len(stem) :]}gr"] = letter.upper()
    return entities | _GREEK_WITHOUT_CAPITALS


@cache
def _tagsoup() -> Schema:
    return Schema(
        elements=dict(_elements()),
        attributes={name: Attribute(kind) for name, kind in _COMMON.items()},
        entities=_tagsoup_entities(),
        text_parent="body",
        namespace=NAMESPACE_URIS["html"],
        prefix="html",
    )


@cache
def _xml() -> Schema:
    return Schema(xml=True, entities=_XML_ENTITIES)


@cache
def _xhtml() -> Schema:
    return Schema(xml=True, entities=_html_entities(), namespace=NAMESPACE_URIS["html"])


SCHEMAS = {"tagsoup": _tagsoup, "xml": _xml, "xhtml": _xhtml}
