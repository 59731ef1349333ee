"""Text that shows other characters than it holds."""

import re

from chowder._core import style_flags as css
from chowder._core.tags import BLOCK
from chowder._events import End, Start, Text
from chowder._rewriter.rewriter import Rewriter, starts_in, text_of


def _font(characters: dict[int, str]) -> dict[int, str]:
    """Word also writes a font's codes from U+F000 on."""
    codes = {first + at: each for first, run in characters.items() for at, each in enumerate(run)}
    return codes | {0xF000 + code: each for code, each in codes.items()} | {0xF020: " "}


SYMBOL = _font(
    {
        0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
        0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    }
)
# Where a picture has a twin that more fonts can show, that stands for it.
WINGDINGS = _font(
    {
        0x21: "✏✂✁👓🔔📖🕯☎✆✉✉📪📫📬📭📁📂📄🗏🗐🗄⌛⌨🖰🖲💻🖴💾🖬✇✍✍✌👌👍👎☜☞☝☟🖐☺😐☹💣☠⚐🏱✈☼💧❄✝✞🕈✠✡☪☯ॐ☸"
        "♈♉♊♋♌♍♎♏♐♑♒♓&&●❍■□◻❑❒⬧⧫◆❖⬥⌧⍓⌘❀✿❝❞",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿🙢🙠🙡🙣🙞🙜🙝🙟·•",
        0xA1: "○○○◉◎○▪☐▲✦★✶✴✹✵⯐⌖⟡⌑⯑✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘🕙🕚🕛⮰⮱⮲⮳⮴⮵⮶⮷🙪🙫🙕🙔🙗🙖🙐🙑🙒🙓⌫⌦⮘➢⮙⮛⮈➲⮉⮋"
        "←→↑↓↖↗↙↘⬅➔⬆⬇⬉⬈⬋⬊⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑",
    }
)
# Of this font, the ticks, boxes, bullets and numbers.
WINGDINGS_2 = _font({0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x95: "··•●○", 0xA1: "▪■☐"})
FONTS = {css.SYMBOL: SYMBOL, css.WINGDINGS: WINGDINGS, css.SYMBOL | css.WINGDINGS: WINGDINGS_2}
# A saved page has these in Windows-1252, which puts other characters at those codes.
WINGDINGS |= {
    ord(bytes([code]).decode("cp1252", "ignore") or chr(code)): WINGDINGS[code]
    for code in range(0x80, 0xA0)
}
# Chinese and Japanese, with their punctuation. Korean has spaces.
_WIDE = "\u3001-\u312f\u3190-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff"
_SHARED = "“”‘’…—"
_LINE_END = re.compile(
    rf"(?<=[{_WIDE}])[ \t]*\n[ \t\n]*(?=[{_WIDE}{_SHARED}])"
    rf"|(?<=[{_SHARED}])[ \t]*\n[ \t\n]*(?=[{_WIDE}])"
)
_PADDING = re.compile("(?:[\u034f\u200b\u200c\ufeff\xad][\\s\u2800]*){4,}")
FARTHEST_WORD = 6


def _instead(text: Text, characters: str, done: int, rewriter: Rewriter) -> bool:
    changed = Text(characters)._placed_like(text)
    changed._style = text._style & ~done
    return rewriter.reread([changed])


def show_symbols(text: Text, rewriter: Rewriter) -> bool:
    font = FONTS[text._style & (css.SYMBOL | css.WINGDINGS)]
    return _instead(text, text.text.translate(font), css.SYMBOL | css.WINGDINGS, rewriter)


def drop_padding(text: Text, rewriter: Rewriter) -> bool:
    characters = _PADDING.sub(" ", text.text)
    if not rewriter.line_has_text:  # It joins nothing, and only keeps a cell from collapsing.
        characters = characters.lstrip("\u200c")
    return _instead(text, characters, css.PADDED, rewriter)


def join_lines(text: Text, rewriter: Rewriter) -> bool:
    """CSS Text, "Segment Break Transformation Rules". The characters around it count too."""
    before = rewriter.last_text.text[-1:] if rewriter.line_has_text and rewriter.last_text else ""
    after = ""
    for distance in range(FARTHEST_WORD if text.text[-1].isspace() else 0):
        event = rewriter.peek(distance)
        if type(event) is Text:
            after = event.text[:1]
        if not isinstance(event, Start | End) or event._tag.flags & BLOCK or event.name == "br":
            break
    before, after = before.strip(), after.strip()
    joined = _LINE_END.sub("", before + text.text + after)
    return _instead(
        text, joined[len(before) : len(joined) - len(after)], css.UNSPACED_BREAK, rewriter
    )


def join_drop_capital(start: Start, rewriter: Rewriter) -> bool:
    """A first letter that is a picture, or a block of its own, goes back into its word."""
    held = rewriter.take_element(start, 8)
    if held is None:
        return False
    letter = text_of(held).strip() or "".join(
        each.get("alt", "") for each in starts_in(held, "img")
    )
    between = rewriter.take_blanks() if start._tag.flags & BLOCK else []
    if start._tag.flags & BLOCK and (paragraph := rewriter.next_start()) and paragraph.name == "p":
        between.append(rewriter.read() or paragraph)
    rest = rewriter.peek_text()
    if letter.lstrip("\"'“‘«").isalpha() and len(letter) <= 2 and rest.strip():
        return rewriter.reread([*between, Text(letter)])
    rewriter.give_back([*held[1:], *between])
    return False
