"""What the ready-made policies allow, and what none can."""

_DOCUMENT = "html head title body"
_BLOCKS = (
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption "
    "figure footer h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option "
    "p pre search section summary ul"
)
_TABLES = "caption col colgroup table tbody td tfoot th thead tr"
_PHRASES = (
    "a abbr acronym b bdi bdo big br cite code data del dfn em i img input ins kbd label mark "
    "picture q rb rp rt rtc ruby s samp small source span strike strong sub sup time tt u var wbr"
)
_MATH = (
    "annotation menclose merror mfenced mfrac mi mmultiscripts mn mo mover mpadded mphantom "
    "mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder "
    "munderover none semantics"
)
# Still drawings: nothing that loads, animates or copies.
_SHAPES = "circle ellipse g line path polygon polyline rect text tspan"
_PAINT = "clipPath defs desc foreignObject linearGradient marker mask radialGradient stop"

TAGS = f"{_DOCUMENT} {_BLOCKS} {_TABLES} {_PHRASES} math {_MATH} svg {_SHAPES} {_PAINT}"
ATTRIBUTES = {
    "*": "aria-* class dir hidden id lang role style title xml:lang",
    "a": "href hreflang name rel",
    "blockquote del ins q": "cite",
    "col colgroup": "align span",
    "data li": "value",
    "del ins time": "datetime",
    "details dialog": "open",
    "img": "alt height loading sizes src srcset width",
    "input": "checked disabled type",
    "ol": "reversed start type",
    "source": "height media sizes srcset type width",
    "td th": "abbr align colspan headers rowspan scope",
    "tr thead tbody tfoot": "align",
    "math": "alttext display",
    "annotation": "encoding",
    _MATH: (
        "accent accentunder close columnalign columnspan depth displaystyle fence form largeop "
        "linethickness lspace mathvariant maxsize minsize movablelimits notation open rowspan "
        "rspace scriptlevel separator separators stretchy symmetric"
    ),
    "mspace": "height width",
    f"svg {_SHAPES} {_PAINT}": (
        "clip-path clip-rule cx cy d dominant-baseline dx dy fill fill-opacity fill-rule "
        "font-family font-size font-weight height marker-end marker-mid marker-start mask opacity "
        "points preserveAspectRatio r rx ry stroke stroke-dasharray stroke-linecap stroke-linejoin "
        "stroke-opacity stroke-width text-anchor viewBox width x x1 x2 y y1 y2"
    ),
    # On `svg` itself, this would move the drawing over the page around it.
    _SHAPES: "transform",
    "linearGradient radialGradient": "fx fy gradientTransform gradientUnits",
    "marker": "markerHeight markerUnits markerWidth orient refX refY",
    "stop": "offset stop-color stop-opacity",
}
# The one form control that is content: the box of a task list.
ONLY_IF = {"input": {"type": "checkbox"}}
RENAME = {"form": "div", "listing plaintext xmp": "pre"}

COMMENT_TAGS = (
    "a abbr b blockquote br code del em i ins kbd li mark ol p pre q s strong sub sup u ul"
)
COMMENT_ATTRIBUTES = {"*": "dir lang", "a": "href title", "abbr": "title", "ol": "start"}
COMMENT_SCHEMES = "http https mailto"
COMMENT_REL = "nofollow noopener ugc"

# `animate` and `set` can write any attribute. The rest are parsed as markup or as text depending
# on the browser's settings or on what surrounds them, so their content cannot be vouched for.
NEVER_TAGS = frozenset({"script", "animate", "set", "noscript", "plaintext", "xmp"})
# With every name that starts with "on".
NEVER_ATTRIBUTES = frozenset({"srcdoc", "http-equiv"})
NEVER_PROPERTIES = frozenset({"behavior", "-ms-behavior", "-moz-binding"})


def is_active_attribute(name: str) -> bool:
    return name.startswith("on") or name in NEVER_ATTRIBUTES
