"""Each formula once, as TeX, whichever way the page has typeset it."""

import re
from collections.abc import Callable

from chowder._core.style import hidden, is_hidden
from chowder._core.tags import BLOCK
from chowder._core.words import TokenSet, value_contains, value_starts_with
from chowder._events import End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, children_of, end_of, starts_in, text_of
from chowder.filters._idioms.maths.mathjax import drawn_as_mathml
from chowder.filters._idioms.maths.mathml import to_tex
from chowder.filters._idioms.names import FORMULAS, MATHJAX_OUTPUTS, TEX_ATTRIBUTES, TEX_IMAGES

RENDERING, MATHJAX_OUTPUT, TEX_IMAGE = 1, 2, 4
CLASSES = TokenSet(
    {RENDERING: FORMULAS, RENDERING | MATHJAX_OUTPUT: MATHJAX_OUTPUTS, TEX_IMAGE: TEX_IMAGES}
)
DISPLAY_CLASSES = TokenSet(
    {
        1: """
        display katex-display mathjax_display mathjax_svg_display mjxc-display math-display
        js-display-math mwe-math-element-block mwe-math-mathml-display ql-img-displayed-equation
        mwe-math-fallback-image-display mwe-math-fallback-source-display block
        """
    }
)
# Parts of a formula's element that only draw it again.
DRAWINGS = TokenSet({1: "katex-html mjx-math math mwe-math-fallback-*"})
KATEX_DRAWINGS = TokenSet({1: "katex-html"})
# Their text is TeX even with no delimiters around it.
BARE_SOURCES = TokenSet({1: "math-inline math-display katex-eq wp-katex-eq"})
EQUATION_NUMBERS = TokenSet({1: "eqno"})
TEX_ENCODINGS = frozenset({"application/x-tex", "application/x-latex", "tex", "latex"})
# Opener, closer, and whether they set a formula on a line of its own.
DELIMITERS = (
    ("\\[", "\\]", True),
    ("\\(", "\\)", False),
    ("$$", "$$", True),
    ("$`", "`$", False),
    ("$", "$", False),
)
# Services that draw the TeX in their address.
RENDERERS = r"(?:zhihu\.com/equation\?tex=|codecogs\.com/\w+\.\w+\?)(.+)"
LONGEST_SOURCE = 1 << 16


def formula(tex: str, is_block: bool) -> list[Event]:
    attrs = {"class": "tex", "display": "block"} if is_block else {"class": "tex"}
    tex = tex.strip()
    return [Start("math", attrs, "math"), Text(tex), End("math", "math")] if tex else []


def take_formula(start: Start, rewriter: Rewriter) -> bool:
    """MathML, or a script that holds TeX."""
    if start.name == "script":
        return _take(start, rewriter, _from_script)
    if start.namespace != "math" or _take(start, rewriter, _from_mathml):
        return start.namespace == "math"
    rewriter.warn(
        "window: a formula is too large to be turned into TeX, and is left as MathML; "
        "raise the window limit"
    )
    return False


def take_picture(start: Start, rewriter: Rewriter) -> bool:
    return _tex_in_picture(start) != "" and _take(start, rewriter, _from_picture)


def _tex_in_picture(image: Start) -> str:
    if named := next(filter(None, map(image.get, TEX_ATTRIBUTES)), None):
        return named
    if found := re.search(RENDERERS, image.get("src", "")):
        from urllib.parse import unquote, unquote_plus

        return (unquote_plus if "zhihu" in found[0] else unquote)(found[1]).replace("&space;", " ")
    return image.get("alt", "") if _is_tex_image(image) else ""


def take_rendering(start: Start, rewriter: Rewriter) -> bool:
    def read(held: list[Event]) -> list[Event] | None:
        is_output = CLASSES.in_class(start) & MATHJAX_OUTPUT
        if is_output and _script_follows(rewriter) and _is_one_formula(held):
            return []
        return _from_rendering(held)

    return start.name not in ("img", "pre") and _take(start, rewriter, read)


def take_source(start: Start, rewriter: Rewriter) -> bool:
    if start.name in ("img", "pre", "mjx-container") or CLASSES.in_class(start) & RENDERING:
        return False
    return _take(start, rewriter, _from_source, LONGEST_SOURCE)


def _take(
    start: Start,
    rewriter: Rewriter,
    read: Callable[[list[Event]], list[Event] | None],
    most_text: int = -1,
) -> bool:
    held = rewriter.take_element(start, most_text)
    if held is None:
        return False
    events = read(held)
    if events is None:
        rewriter.give_back(held[1:])
    elif events and start.name != "script" and is_hidden(start):
        events = [hidden(Start("span")), *events, End("span")]
    elif events and start._tag.flags & BLOCK:
        events = [Start(start.name), *events, start._tag.end()]
    return rewriter.replace(events)


def _from_picture(held: list[Event]) -> list[Event] | None:
    return formula(_unwrapped(_tex_in_picture(starts_in(held, "img")[0])), _is_block(held)) or None


def _is_block(held: list[Event]) -> bool:
    return any(
        DISPLAY_CLASSES.in_class(start)
        or start.get("display") in ("block", "true")
        or start.get("mode") == "display"
        or start.get("data-formula-type") == "block-equation"
        or start.get("data-eeimg") == "2"
        or start.get("data-katex-display") == "true"
        for start in starts_in(held[:3], "span", "div", "img", "math", "mjx-container")
        + starts_in(held[:1], "math-renderer", "section")
    )


def _script_follows(rewriter: Rewriter) -> bool:
    """MathJax 2 leaves a preview, then its output, then the source."""
    taken = rewriter.take_blanks()
    start = rewriter.next_start()
    if start is not None and CLASSES.in_class(start) & MATHJAX_OUTPUT:
        taken.append(start)
        rewriter.read()
        start = rewriter.next_start() if rewriter.take_rest(taken, -1) else None
    rewriter.give_back(taken)
    return (
        start is not None
        and start.name == "script"
        and value_starts_with(start, "type", "math/tex")
    )


def _is_one_formula(held: list[Event]) -> bool:
    """`mathjax` is also the class of whole pages, or parts of them, that it is to typeset."""
    return bool(starts_in(held[:1], "span", "div")) and not starts_in(held, "p", "li", "script")


def _from_script(held: list[Event]) -> list[Event]:
    tex = text_of(held[1:-1]).strip()
    if "<![CDATA[" in tex:  # Kramdown's, behind TeX's comment signs.
        tex = tex.partition("<![CDATA[")[2].rpartition("]]>")[0].rstrip().removesuffix("%")
    return formula(tex, value_contains(starts_in(held, "script")[0], "type", "display"))


def _from_mathml(held: list[Event], is_block: bool = False) -> list[Event]:
    root = starts_in(held[:1], "math")[0]
    if root.get("class") == "tex" and all(type(event) is Text for event in held[1:-1]):
        return held
    return formula(tex_of(held), is_block or _is_block(held[:1]))


def tex_of(mathml: list[Event]) -> str:
    """The TeX that a `math` element was made from, if it says, or else a translation."""
    root = starts_in(mathml[:1], "math")[0]
    tex = _annotation(mathml)
    alttext = root.get("alttext", "")
    # Some publishers put a description, or the name of a picture, in `alttext`.
    if not tex and (re.search(r"[\\^_{]", alttext) or not text_of(mathml).strip()):
        tex = alttext
    # LaTeXML folds long lines with an empty comment.
    tex = re.sub(r"(?<!\\)%\n", "", tex or root.get("data-latex", ""))
    return _unwrapped(tex) or to_tex(mathml)


def _annotation(held: list[Event]) -> str:
    """The TeX of the whole formula. One deeper in would be that of a part."""
    parts = children_of(held)
    if len(parts) != 1 or not starts_in(parts[0][:1], "semantics"):
        return ""
    for part in children_of(parts[0]):
        for note in starts_in(part[:1], "annotation"):
            if note.get("encoding", "").lower() in TEX_ENCODINGS:
                return text_of(part[1:-1])
    return ""


def _unwrapped(tex: str) -> str:
    """Without delimiters, or the `{\\displaystyle ...}` that MediaWiki puts around all."""
    tex = tex.strip()
    tex = (_delimited(tex) or (tex, False))[0].strip()
    match = re.fullmatch(r"\{\\(?:display|text)style\b(.*)\}", tex, re.DOTALL)
    if match is None:
        return tex
    depth = 0
    for brace in re.findall(r"\\.|[{}]", match[1]):
        depth += (brace == "{") - (brace == "}")
        if depth < 0:
            return tex
    return match[1]


def _delimited(text: str) -> tuple[str, bool] | None:
    """The TeX, and whether it is a block, if `text` is just one formula in its delimiters."""
    for opener, closer, is_block in DELIMITERS:
        if len(text) > 2 * len(opener) and text.startswith(opener) and text.endswith(closer):
            tex = text[len(opener) : -len(closer)]
            tokens = re.findall(r"\\.|\$\$?", tex, re.DOTALL)
            return None if closer in tokens else (tex, is_block)
    if re.match(r"\\begin\{[a-zA-Z]+\*?\}", text) and re.search(r"\\end\{[a-zA-Z]+\*?\}$", text):
        return text, True
    return None


def _is_tex_image(image: Start) -> bool:
    """The class may only name the picture's subject, and `alt` be a description."""
    alt = image.get("alt", "")
    return bool(re.search(r"[\\^_{=]", alt)) or not re.search(r"[a-zA-Z]{4}", alt)


def _from_rendering(held: list[Event]) -> list[Event] | None:
    """From an element that holds MathML or a picture, beside a drawing made of spans."""
    root = starts_in(held[:1], "span", "div", "mjx-container")
    sources: list[list[Event]] = []
    index = 1
    while index < len(held):
        event = held[index]
        stop = index + 1
        if type(event) is Text and event.text.strip():
            return None
        if type(event) is Start and (event.name == "math" or _is_drawing(event)):
            stop = end_of(held, index)
            if event.name == "math":
                sources.append(held[index:stop])
        index = stop
    if not root or len(sources) > 1:
        return None
    if sources:
        return _from_mathml(sources[0], _is_block(held))
    for image in starts_in(held, "img"):
        if CLASSES.in_class(image) & TEX_IMAGE:
            return formula(_unwrapped(image.get("alt", "")), _is_block(held)) or None
    if any(KATEX_DRAWINGS.in_class(each) for each in starts_in(held, "span")):
        from chowder.filters._idioms.maths.katex import drawn_as_tex

        return formula(drawn_as_tex(held), _is_block(held)) or None
    drawn = drawn_as_mathml(held)
    return (_from_mathml(drawn, _is_block(held)) or None) if drawn else None


def _is_drawing(start: Start) -> bool:
    return (
        start.name in ("svg", "mjx-math")
        or start.get("aria-hidden") == "true"
        or bool(DRAWINGS.in_class(start))
    )


def _from_source(held: list[Event]) -> list[Event] | None:
    """From an element that holds TeX for a script to typeset."""
    root = held[0]
    if (
        type(root) is Start
        and (named := _in_attribute(root, held))
        and starts_in(held, "script", "svg")
    ):
        is_block = _is_block(held[:1]) or bool(root._tag.flags & BLOCK)
        return formula(_unwrapped(named), is_block) or None
    if type(root) is not Start or starts_in(held[1:], "math", "script", "mjx-container", "pre"):
        return None
    number = ""
    for child in children_of(held):
        if any(map(EQUATION_NUMBERS.in_class, starts_in(child[:1], "span"))):
            number = text_of(child)
    text = text_of(held).replace(number, "", 1).strip()
    is_block = _is_block(held[:1]) or root.name == "div"
    if found := _delimited(text):
        tex, is_block = found[0], found[1] or is_block
    elif named := _in_attribute(root, held):
        tex = _unwrapped(named)
    elif _is_bare(root, text) and all(type(event) is Text for event in held[1:-1]):
        tex = text
    else:
        return None
    if label := re.search(r"\(([\w.-]+)\)", number):
        tex = f"{tex.strip()} \\tag{{{label[1]}}}"
    elif number:
        return None
    return formula(tex, is_block) or None


def _is_bare(root: Start, text: str) -> bool:
    """Pandoc leaves TeX so for KaTeX. Where it typesets a formula itself, letters are in `em`."""
    is_pandocs = root.get("class") in ("math inline", "math display")
    return bool(BARE_SOURCES.in_class(root) or (is_pandocs and re.search(r"[\\^_a-zA-Z]", text)))


def _in_attribute(root: Start, held: list[Event]) -> str:
    """Only where the content is a drawing, a copy or nothing: such names have other uses."""
    names = ["data-value"] if value_contains(root, "class", "ql-formula") else TEX_ATTRIBUTES
    tex = next((value for name in names if (value := root.get(name, "").strip())), "")
    text = text_of(held).strip()
    is_drawn = any(map(_is_drawing, starts_in(held[1:], "span", "svg")))
    return tex if text in ("", tex) or is_drawn or starts_in(held, "script") else ""
