"""The names that the HTML standard knows, and the categories it puts them in.

Each category is one bit of `Tag.flags`, so that a test costs one `&`.
"""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
VOID_ELEMENTS = _names(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source "
    "track wbr"
)
# Their text is read, and written, without character references.
RAW_TEXT_ELEMENTS = _names("iframe noembed noframes plaintext script style xmp")
FORMATTING_ELEMENTS = _names("a b big code em font i nobr s small strike strong tt u")
TABLE_SECTIONS = _names("tbody tfoot thead")
TABLE_CELLS = _names("td th")
TABLE_FRAME = TABLE_SECTIONS | _names("table tr")
TABLE_PARTS = TABLE_SECTIONS | TABLE_CELLS | _names("caption col colgroup tr")
# Their start tag closes an open paragraph, and does nothing else of note.
CONTAINERS = _names(
    "address article aside blockquote center details dialog dir div dl fieldset figcaption figure "
    "footer header hgroup main menu nav ol search section summary ul"
)
# A browser's own style sheet gives them lines of their own.
BLOCKS = (
    CONTAINERS
    | HEADINGS
    | TABLE_FRAME
    | TABLE_PARTS
    | _names("body dd dt form hr html legend li listing optgroup option p plaintext pre xmp")
)
PREFORMATTED_ELEMENTS = _names("listing plaintext pre textarea xmp")
# A browser never shows their content.
UNRENDERED_ELEMENTS = _names("datalist head iframe noembed noframes rp script style template title")
_MARKERS = TABLE_CELLS | _names("applet caption marquee object template")
_SCOPE_BOUNDARIES = _MARKERS | _names("html select table")
_SPECIAL = (
    (BLOCKS - _names("dialog legend optgroup option"))
    | VOID_ELEMENTS
    | RAW_TEXT_ELEMENTS
    | _SCOPE_BOUNDARIES
    | _names("button frameset head noscript textarea title")
)
_IMPLIED_END = _names("dd dt li optgroup option p rb rp rt rtc")
_LEAVES_FOREIGN = HEADINGS | _names(
    "b big blockquote body br center code dd div dl dt em embed head hr i img li listing menu meta "
    "nobr ol p pre ruby s small span strike strong sub sup table tt u ul var"
)
HTML_ELEMENTS = (
    _SPECIAL
    | BLOCKS
    | FORMATTING_ELEMENTS
    | _IMPLIED_END
    | _LEAVES_FOREIGN
    | UNRENDERED_ELEMENTS
    | _names(
        "abbr acronym audio bdi bdo blink canvas cite data del dfn image ins kbd label malignmark "
        "map mark math meter mglyph output picture progress q samp selectedcontent slot svg time "
        "video"
    )
)

_SVG_INTEGRATION_POINTS = _names("desc foreignObject title")
_SVG_CAMEL_CASE = _names(
    "altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath "
    "feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting "
    "feDisplacementMap feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR "
    "feGaussianBlur feImage feMerge feMergeNode feMorphology feOffset fePointLight "
    "feSpecularLighting feSpotLight feTile feTurbulence foreignObject glyphRef linearGradient "
    "radialGradient textPath"
)
_SVG_UNRENDERED = _names("defs desc metadata script style symbol title")
SVG_ELEMENTS = (
    _SVG_CAMEL_CASE
    | _SVG_UNRENDERED
    | _names(
        "a animate circle ellipse filter g image line marker mask path pattern polygon polyline "
        "rect set stop svg switch text tspan use view"
    )
)
_MATH_TEXT = _names("mi mn mo ms mtext")
_MATH_UNRENDERED = _names("annotation annotation-xml")
MATH_ELEMENTS = (
    _MATH_TEXT
    | _MATH_UNRENDERED
    | _names(
        "maction math menclose merror mfenced mfrac mmultiscripts mover mpadded mphantom "
        "mprescripts mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtr munder "
        "munderover none semantics"
    )
)
ELEMENTS = {"html": HTML_ELEMENTS, "svg": SVG_ELEMENTS, "math": MATH_ELEMENTS}
NAMESPACE_URIS = {
    "html": "http://www.w3.org/1999/xhtml",
    "svg": "http://www.w3.org/2000/svg",
    "math": "http://www.w3.org/1998/Math/MathML",
}

# The scanner lowers names; these get their capitals back in foreign content.
SVG_ELEMENT_CASE = {name.lower(): name for name in _SVG_CAMEL_CASE}
_SVG_ATTRIBUTES = _names(
    "attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits diffuseConstant "
    "edgeMode filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength "
    "keyPoints keySplines keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits "
    "markerWidth maskContentUnits maskUnits numOctaves pathLength patternContentUnits "
    "patternTransform patternUnits pointsAtX pointsAtY pointsAtZ preserveAlpha preserveAspectRatio "
    "primitiveUnits refX refY repeatCount repeatDur requiredExtensions requiredFeatures "
    "specularConstant specularExponent spreadMethod startOffset stdDeviation stitchTiles "
    "surfaceScale systemLanguage tableValues targetX targetY textLength viewBox viewTarget "
    "xChannelSelector yChannelSelector zoomAndPan"
)
ATTRIBUTE_CASE = {
    "svg": {name.lower(): name for name in _SVG_ATTRIBUTES},
    "math": {"definitionurl": "definitionURL"},
}

FOREIGN = 1 << 0  # In any namespace but HTML's.
VOID = 1 << 1
RAW_TEXT = 1 << 2
BLOCK = 1 << 3
HEADING = 1 << 4
PREFORMATTED = 1 << 5
UNRENDERED = 1 << 6
FORMATTING = 1 << 7
SPECIAL = 1 << 8
SCOPE_BOUNDARY = 1 << 9
MARKER = 1 << 10  # Puts a marker in the list of active formatting elements.
IMPLIED_END = 1 << 11
LEAVES_FOREIGN = 1 << 12
CONTAINER = 1 << 13
TABLE_SECTION = 1 << 14
TABLE_CELL = 1 << 15
TABLE_PART = 1 << 16
FOSTERS = 1 << 17  # Stray content in it moves in front of its table.
HTML_INTEGRATION_POINT = 1 << 18
MATH_TEXT = 1 << 19

_MATH_BOUNDARIES = _MATH_TEXT | {"annotation-xml"}
_CATEGORIES: dict[str, dict[int, frozenset[str]]] = {
    "html": {
        VOID: VOID_ELEMENTS,
        RAW_TEXT: RAW_TEXT_ELEMENTS,
        BLOCK: BLOCKS,
        HEADING: HEADINGS,
        PREFORMATTED: PREFORMATTED_ELEMENTS,
        UNRENDERED: UNRENDERED_ELEMENTS,
        FORMATTING: FORMATTING_ELEMENTS,
        SPECIAL: _SPECIAL,
        SCOPE_BOUNDARY: _SCOPE_BOUNDARIES,
        MARKER: _MARKERS,
        IMPLIED_END: _IMPLIED_END,
        LEAVES_FOREIGN: _LEAVES_FOREIGN,
        CONTAINER: CONTAINERS,
        TABLE_SECTION: TABLE_SECTIONS,
        TABLE_CELL: TABLE_CELLS,
        TABLE_PART: TABLE_PARTS,
        FOSTERS: TABLE_FRAME,
    },
    "svg": {
        SPECIAL | SCOPE_BOUNDARY | HTML_INTEGRATION_POINT: _SVG_INTEGRATION_POINTS,
        UNRENDERED: _SVG_UNRENDERED,
    },
    "math": {
        SPECIAL | SCOPE_BOUNDARY: _MATH_BOUNDARIES,
        MATH_TEXT: _MATH_TEXT,
        UNRENDERED: _MATH_UNRENDERED | _names("script style"),
    },
}


def flags_of(name: str, namespace: str) -> int:
    flags = 0 if namespace == "html" else FOREIGN
    for flag, names in _CATEGORIES.get(namespace, {}).items():
        if name in names:
            flags |= flag
    return flags
