"""MathML as TeX. Each element is spelled when it ends, from the spellings of its children."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple

from chowder._events import End, Event, Start, Text
from chowder.filters._idioms.maths import tex_symbols as symbols


class Part(NamedTuple):
    name: str  # Of its element, or "" for text.
    tex: str
    text: str = ""  # Of a token, as written.


def to_tex(events: list[Event]) -> str:
    """The TeX of one element's events."""
    open_elements: list[tuple[Start, list[Part]]] = [(Start("math"), [])]
    tokens = 0
    for event in events:
        if type(event) is Start:
            open_elements.append((event, []))
            tokens += event.name in _TOKENS
        elif type(event) is Text and (tokens or event.text.strip()):
            open_elements[-1][1].append(Part("", spelled(event.text), event.text))
        elif type(event) is End and len(open_elements) > 1:
            start, parts = open_elements.pop()
            tokens -= start.name in _TOKENS
            if start.name not in _NOT_SHOWN:
                open_elements[-1][1].append(_spell(start, parts, tokens > 0))
    return joined(part.tex for part in open_elements[0][1])


def _spell(start: Start, parts: list[Part], in_token: bool) -> Part:
    name = start.name
    if in_token or name in _TOKENS:
        text = "".join(part.text for part in parts)
        if any(part.name == "math" for part in parts) or in_token:
            inner = _row(start, parts) if name == "math" or not text else spelled(text)
            return Part(name, inner, text)
        return Part(name, _token(start, text), text.strip())
    if name in _LAYOUTS and len(parts) == _LAYOUTS[name][0]:
        return Part(name, _LAYOUTS[name][1](start, parts))
    if name in _CONTAINERS:
        return Part(name, _CONTAINERS[name](start, parts))
    if len(parts) == 1 and name in ("mrow", "mstyle", "mpadded"):
        return parts[0]._replace(tex=_in_alphabet(start, parts[0].tex))
    return Part(name, _in_alphabet(start, _row(start, parts)))


def joined(pieces: Iterable[str]) -> str:
    joined: list[str] = []
    for piece in filter(None, pieces):
        # A command's name would run into a letter.
        if joined and piece[0].isalpha() and re.search(r"\\[a-zA-Z]+$", joined[-1][-32:]):
            joined.append(" ")
        joined.append(piece)
    return "".join(joined)


def spelled(text: str) -> str:
    return joined(map(_character, re.sub(r"[ \t\n\r\f]+", " ", text).strip(" ")))


def _character(character: str) -> str:
    if character in symbols.SYMBOLS:
        return symbols.SYMBOLS[character]
    if character.isascii() or not unicodedata.decomposition(character).startswith("<font>"):
        return character
    plain = unicodedata.normalize("NFKC", character)
    plain = symbols.SYMBOLS.get(plain, plain)
    name = unicodedata.name(character, "").lower()
    command = next((value for word, value in symbols.ALPHABETS.items() if word in name), None)
    return f"{command}{{{plain}}}" if command else plain


def _token(start: Start, text: str) -> str:
    word = " ".join(text.split())
    if start.name in ("mtext", "ms"):
        if not word:
            return "~" if "\xa0" in text else ""
        text = re.sub(r"[ \t\n\r\f]+", " ", f'"{word}"' if start.name == "ms" else text)
        return "\\text{" + "".join(symbols.IN_TEXT.get(each, each) for each in text) + "}"
    if word in symbols.FUNCTIONS:
        return "\\" + word
    tex = spelled(text)
    variant = start.get("mathvariant")
    is_name = len(word) > 1 and word[0].isalpha() and start.name != "mn"
    if is_name and variant in (None, "normal") and (word.isascii() or tex == word):
        command = "\\operatorname" if start.name == "mo" else "\\mathrm"
        return command + "{" + tex.replace(" ", "\\ ") + "}"
    if variant == "normal" and start.name == "mi" and word.isascii() and word.isalpha():
        return f"\\mathrm{{{tex}}}"
    return _in_alphabet(start, tex)


def _in_alphabet(start: Start, tex: str) -> str:
    command = symbols.ALPHABETS.get(start.get("mathvariant", ""))
    return f"{command}{{{tex}}}" if command and tex else tex


def _row(start: Start, parts: list[Part]) -> str:
    if 2 <= len(parts) <= 3 and parts[0].name == "mo":
        closer = parts[2].tex if len(parts) == 3 else ""
        if fenced := _between_fences(parts[0].tex, parts[1], closer):
            return fenced
    return joined(part.tex for part in parts)


def _between_fences(opener: str, inner: Part, closer: str) -> str | None:
    """The constructs whose brackets TeX draws itself."""
    if inner.name == "mtable" and (environment := symbols.MATRICES.get((opener, closer))):
        rows = inner.tex.removeprefix("\\begin{matrix}").removesuffix("\\end{matrix}")
        return f"\\begin{{{environment}}}{rows}\\end{{{environment}}}"
    if inner.name == "mfrac" and (opener, closer) == ("(", ")") and inner.tex.startswith(_STACK):
        return "\\binom" + inner.tex.removeprefix(_STACK)
    return None


def _script(mark: str, part: Part) -> str:
    if mark == "^" and part.tex and not part.tex.strip("'"):
        return part.tex
    if not part.tex:
        return ""
    return mark + (part.tex if len(part.tex) == 1 and part.tex.isalnum() else f"{{{part.tex}}}")


def _scripts(base: Part, below: Part | None, above: Part | None) -> str:
    is_one = base.name in _TOKENS or base.name in ("msqrt", "mover", "mfenced")
    is_one = is_one or (base.name == "mrow" and base.tex[:1] + base.tex[-1:] in ("()", "[]"))
    tex = base.tex if is_one and base.tex and "^" not in base.tex else f"{{{base.tex}}}"
    return tex + _both_scripts(below, above)


def _both_scripts(below: Part | None, above: Part | None) -> str:
    return (_script("_", below) if below else "") + (_script("^", above) if above else "")


def _limits(base: Part, below: Part | None, above: Part | None) -> str:
    if base.tex in symbols.TAKE_LIMITS or base.tex.startswith(("\\underbrace", "\\overbrace")):
        return base.tex + _both_scripts(below, above)
    tex = base.tex
    for part, accents, command in (
        (below, symbols.ACCENTS_UNDER, "\\underset"),
        (above, symbols.ACCENTS_OVER, "\\overset"),
    ):
        if part is not None and part.tex:
            tex = accents.get(part.text, f"{command}{{{part.tex}}}") + f"{{{tex}}}"
    return tex


def _fraction(start: Start, parts: list[Part]) -> str:
    has_no_bar = re.fullmatch(r"0+(\.0*)?[a-z]*", start.get("linethickness", ""))
    return (_STACK if has_no_bar else "\\frac") + f"{{{parts[0].tex}}}{{{parts[1].tex}}}"


def _root(start: Start, parts: list[Part]) -> str:
    degree = f"{{{parts[1].tex}}}" if "]" in parts[1].tex else parts[1].tex
    return f"\\sqrt[{degree}]{{{parts[0].tex}}}"


def _fenced(start: Start, parts: list[Part]) -> str:
    opener, closer = spelled(start.get("open", "(")), spelled(start.get("close", ")"))
    if len(parts) == 1 and (fenced := _between_fences(opener, parts[0], closer)):
        return fenced
    separators = "".join(start.get("separators", ",").split())
    pieces = [opener]
    for index, part in enumerate(parts):
        if index and separators:
            pieces.append(_character(separators[min(index, len(separators)) - 1]))
        pieces.append(part.tex)
    return joined([*pieces, closer])


def _multiscripts(start: Start, parts: list[Part]) -> str:
    def pairs(scripts: list[Part]) -> list[str]:
        marked = [_script("_^"[index % 2], part) for index, part in enumerate(scripts)]
        return ["".join(marked[index : index + 2]) for index in range(0, len(marked), 2)]

    names = [part.name for part in parts]
    split = names.index("mprescripts") if "mprescripts" in names else len(parts)
    before = "".join("{}" + pair for pair in pairs(parts[split + 1 :]))
    base = _scripts(parts[0], None, None) if parts else ""
    return before + base + "{}".join(pairs(parts[1:split]))


def _enclosed(start: Start, parts: list[Part]) -> str:
    commands = filter(None, map(symbols.ENCLOSURES.get, start.get("notation", "").split()))
    command = next(commands, None)
    return f"{command}{{{_row(start, parts)}}}" if command else _row(start, parts)


def _space(start: Start, parts: list[Part]) -> str:
    width = re.fullmatch(r"(\d{0,3}\.?\d{1,9})em", start.get("width", ""))
    if start.get("linebreak") == "newline":
        return "\\\\ "
    if width is None or not float(width[1]):
        return _row(start, parts)
    return ("\\quad" if float(width[1]) >= 1 else "\\,") + _row(start, parts)


def _applied(start: Start, parts: list[Part]) -> str:
    """Content MathML: an operator, then its operands."""
    if not parts:
        return ""
    operator, *operands = parts
    sign = symbols.INFIX.get(operator.name)
    if sign is None:
        name = operator.tex or _token(Start("mo"), operator.name)
        return f"{name}({','.join(part.tex for part in operands)})"
    is_relation = operator.name not in ("plus", "minus", "times", "divide", "power")
    terms = [
        f"({part.tex})" if part.name == "apply" and not is_relation else part.tex
        for part in operands
    ]
    if operator.name == "power" and len(terms) == 2:
        return terms[0] + _script("^", operands[1])
    pieces = [piece for term in terms for piece in (sign, term)]
    return joined(pieces[1:] if len(terms) > 1 else pieces)


def _table_row(start: Start, parts: list[Part]) -> str:
    if start.name == "mlabeledtr":
        parts = parts[1:] + parts[:1]
    return " & ".join(part.tex for part in parts)


def _table(start: Start, parts: list[Part]) -> str:
    return "\\begin{matrix} " + " \\\\ ".join(part.tex for part in parts) + " \\end{matrix}"


_Speller = Callable[[Start, list[Part]], str]
_STACK = "\\genfrac{}{}{0pt}{}"
_TOKENS = frozenset({"mi", "mn", "mo", "mtext", "ms", "ci", "cn", "csymbol"})
_NOT_SHOWN = frozenset({"annotation", "annotation-xml", "script", "style", "template"})
# With another number of children, an element is only a row.
_LAYOUTS: dict[str, tuple[int, _Speller]] = {
    "mfrac": (2, _fraction),
    "mroot": (2, _root),
    "msub": (2, lambda _, parts: _scripts(parts[0], parts[1], None)),
    "msup": (2, lambda _, parts: _scripts(parts[0], None, parts[1])),
    "msubsup": (3, lambda _, parts: _scripts(*parts)),
    "munder": (2, lambda _, parts: _limits(parts[0], parts[1], None)),
    "mover": (2, lambda _, parts: _limits(parts[0], None, parts[1])),
    "munderover": (3, lambda _, parts: _limits(*parts)),
}
_CONTAINERS: dict[str, _Speller] = {
    "msqrt": lambda start, parts: f"\\sqrt{{{_row(start, parts)}}}",
    "mphantom": lambda start, parts: f"\\phantom{{{_row(start, parts)}}}",
    "maction": lambda start, parts: _row(start, parts[:1]),
    "mfenced": _fenced,
    "mmultiscripts": _multiscripts,
    "menclose": _enclosed,
    "mspace": _space,
    "mtr": _table_row,
    "mlabeledtr": _table_row,
    "mtable": _table,
    "apply": _applied,
}
