# cython: boundscheck=False, nonecheck=False
"""The text of one paragraph, heading or cell, with its styles, links, images and code.

Nothing is written when an element starts or ends, but only before the next word. That leaves
white space outside the delimiters, drops empty elements, joins twins that touch, and carries a
link or a style into each block that it surrounds.
"""

from __future__ import annotations

from chowder._core import urls
from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder._core.style_flags import IN_PAGE
from chowder._events import Start, Text
from chowder.writers._markdown._line import (
    IN_LABEL,
    LEADING_SPACE,
    SPACE,
    WORDS,
    Line,
    has_title,
    is_fragment,
    is_plain_phrase,
    needs_encoding,
    plain_url,
)
from chowder.writers._markdown.delimiters import Span, delimit
from chowder.writers._markdown.options import Bounds, Options
from chowder.writers._markdown.roles import LINK, LOWERED, RAISED, STRUCK
from chowder.writers._markdown.scripts import in_unicode, needs_no_raising

_CONTROLS = {code: f"%{code:02X}" for code in (*range(0x21), 0x7F)}
_CONTROLS_TO_SPACES = dict.fromkeys(range(0x20), " ")
_IN_MARKDOWN = {**_CONTROLS, **str.maketrans({"<": "%3C", ">": "%3E", "`": "%60", "\\": "\\\\"})}
_IN_DJOT = {**_CONTROLS, **{ord(each): f"%{ord(each):02X}" for each in '<>`\\|[]{}"'}}
_USUAL = ("https://", "http://", "/", "#", "mailto:", "tel:")  # And safe.


NOWHERE = -1
EVERY_STYLE = LINK + 1
NO_URL = Text("")
# Around what `notes.py` will spell. Control characters in text become spaces, so none has these.
KEY_START, KEY_END = "\x01", "\x02"


class Targets:
    """Where links and images point: which addresses are allowed, and how each is spelled."""

    def __init__(self, options: Options, bounds: Bounds) -> None:
        self.options = options
        self.bounds = bounds
        self.labels: dict[str, str] = {}  # For reference links, by what each stands for.
        self.labels_size = 0
        self.alt_line = Line()
        self.escaped_alt = Buffer()

    def image_url(self, start: Start) -> Text | None:
        plain = plain_url(start, True)
        if plain is not None:
            return plain
        url: str = start.get("src", "")
        if url.startswith(_USUAL) or (url[:5] != "data:" and urls.scheme_of(url) != "data"):
            return self.checked(url, start)
        if not self.options.has_data_images:
            return None
        url = urls.clean(url)
        is_allowed = self.options.unsafe or urls.is_raster_data(url)
        return Text(self.spelled(url)) if is_allowed else None

    def checked(self, url: str, start: Start) -> Text | None:
        """The address as it is written, or None if there is to be no link."""
        if not url or (url.startswith("javascript:") and not self.options.unsafe):
            return None
        if url.startswith(_USUAL) and not needs_encoding(url):
            return Text(self.spelled(url))
        url = urls.clean(url)
        is_allowed = url and (self.options.unsafe or start._is_sanitized or urls.is_safe(url))
        return Text(self.spelled(url)) if is_allowed else None

    def spelled(self, url: str) -> str:
        if needs_encoding(url):
            url = url.translate(_IN_DJOT if self.options.is_djot else _IN_MARKDOWN)
        if self.options.is_djot:
            return url if _is_balanced(url) else url.replace("(", "%28").replace(")", "%29")
        url = _without_references(url)
        return url if _is_balanced(url) else url.replace("(", "\\(").replace(")", "\\)")

    def title(self, title: str) -> str:
        if '"' in title or not is_plain_phrase(title, self.options.is_djot):
            title = _collapsed(title).replace("\\", "\\\\").replace('"', '\\"')
            if self.options.is_djot:
                title = title.replace("`", "\\`").replace("|", "\\|")
            else:
                # cmark reads a last backslash as escaping the quote, even if it is escaped itself.
                title = _without_references(title) + " " * title.endswith("\\")
        if not title:
            return ""
        return f'{{title="{title}"}}' if self.options.is_djot else f' "{title}"'

    def alt_text(self, alt: str) -> str:
        if is_plain_phrase(alt, self.options.is_djot):
            return alt
        line, out = self.alt_line, self.escaped_alt
        if line.read(Text(alt)) & WORDS:
            line.write_words()
        if self.options.is_djot:
            line.move_as_djot(out, IN_LABEL)
        else:
            line.move_as_markdown(out, IN_LABEL)
        return out.take()

    def label(self, url: Text, title: str) -> Text | None:
        """The number of a reference link, or None if the link is to be inline."""
        if not self.options.has_references:
            return None
        target = url.text if self.options.is_djot else url.text + title
        if target not in self.labels:
            bounds = self.bounds
            if len(self.labels) >= bounds.window or self.labels_size > bounds.window_bytes:
                bounds.warn("references")
                return None
            self.labels_size += len(target)
            self.labels[target] = str(len(self.labels) + 1)
        return Text(self.labels[target])

    def definitions(self) -> str:
        return "\n".join([f"[{label}]: {target}" for target, label in self.labels.items()])


def autolink(line: Line, start: Index, url: Text) -> str:
    """`<url>` if the text from `start` on is no more than the link's address, or else ""."""
    is_echo = line.holds(start, url)
    if not is_echo and url._weight() != line.size - start + len("mailto:"):
        return ""
    address: str = url.text
    if is_echo:
        is_absolute = address.startswith(("https://", "http://", "ftp://", "mailto:"))
        return f"<{address}>" if is_absolute and "\\" not in address else ""
    if not address.startswith("mailto:"):
        return ""
    address = address.removeprefix("mailto:")
    return f"<{address}>" if line.holds(start, Text(address)) and _is_email(address) else ""


def _is_email(address: str) -> bool:
    user, _, host = address.partition("@")
    parts = [user.replace("_", "").replace("+", "").replace(".", ""), *host.split(".")]
    for part in parts:
        if len(part) > 63 or part != part.strip("-") or not part.replace("-", "").isalnum():
            return False
    return address.isascii()


def _collapsed(text: str) -> str:
    if not text.isprintable():
        return " ".join(text.translate(_CONTROLS_TO_SPACES).split())
    return " ".join(text.split()) if "  " in text else text.strip()


def _is_balanced(url: str) -> bool:
    """Parsers allow parentheses that pair, to a depth of at least three."""
    if "(" not in url and ")" not in url:
        return True
    depth = 0
    for character in url:
        depth += (character == "(") - (character == ")")
        if not 0 <= depth <= 3:
            return False
    return depth == 0


def _without_references(text: str) -> str:
    """`text` with each `&` that would begin a character reference spelled as one itself."""
    if ";" not in text or "&" not in text:
        return text
    parts = text.split("&")
    for index in range(1, len(parts)):
        name, semicolon, _ = parts[index].partition(";")
        if semicolon and name.removeprefix("#").isalnum():
            parts[index] = "amp;" + parts[index]
    return "&".join(parts)


class Style:
    """An open element that styles its text, or links it. Each is used over again."""

    def become(self, kind: Index, serial: Index, url: Text, title: str) -> int:
        self.kind = kind
        self.serial = serial  # Which element it is.
        self.url = url
        self.title = title
        self.is_repeat = False
        return 0


class Written(Style):
    """A style that is open in the line, which it may be after its element has ended."""

    def __init__(self) -> None:
        self.span: Span | None = None
        self.start = NOWHERE
        self.words_before = 0
        self.ends_before = 0


class Phrases:
    def __init__(self, options: Options, bounds: Bounds) -> None:
        self.options = options
        self.bounds = bounds
        self.targets = Targets(options, bounds)
        self.line = Line()
        self.spare_line = Line()
        self.elements = 0
        # Outermost first, and one of each kind. Those past the count are spare.
        self.wanted: list[Style] = []
        self.wanted_count = 0
        self.wanted_kinds = 0
        self.written: list[Written] = []
        self.written_count = 0
        self.outer_links: list[Style] = []
        self.ends: list[Span] = []
        self.code_depth = 0
        self.code_start = NOWHERE
        self.is_settled = True  # What is written is what is wanted.
        self.unbroken = EVERY_STYLE  # How many styles all the white space since a word was in.
        self.breaks_code = False
        self.breaks = 0
        self.last_alt = ""
        self.last_alt_serial = 0  # `elements` when its image came.
        self.break_markup = ""  # For where a line cannot end.
        self.words = 0
        self.follows_anchors = True
        self.has_keys = False
        # While a note's mark is read: where it begins, and what to go back to after it.
        self.mark_start = NOWHERE
        self.mark_words = self.mark_count = self.mark_kinds = self.mark_code = 0
        self.is_in_mark = False

    def open_style(self, kind: Index) -> bool:
        """Returns False if an outer element has that style already."""
        if self.wanted_kinds & (1 << kind):
            return False
        self.want(kind, NO_URL, "")
        return True

    def want(self, kind: Index, url: Text, title: str) -> int:
        if self.wanted_count == len(self.wanted):
            self.wanted.append(Style())
        style: Style = self.wanted[self.wanted_count]
        self.elements += 1
        style.become(kind, self.elements, url, title)
        self.wanted_kinds |= 1 << kind
        self.wanted_count += 1
        self.is_settled = False
        return 0

    def open_link(self, start: Start) -> bool:
        url = plain_url(start, False)
        if url is None:
            url = self.targets.checked(start.get("href", ""), start)
        if url is None or self.is_in_mark:
            return False
        is_in_page = is_fragment(url) or (
            start._style & IN_PAGE != 0 and not url.text.endswith("#")
        )
        if is_in_page and self.follows_anchors:
            url, self.has_keys = Text(KEY_START + url.text + KEY_END), True
        title: str = start.get("title", "") if has_title(start) else ""
        if self.wanted_kinds & (1 << LINK):
            link: Style = Style()
            self.elements += 1
            link.become(LINK, self.elements, url, title)
            self.outer_links.append(self.swap_link(link))
        else:
            self.want(LINK, url, title)
        return True

    def close_style(self, kind: Index) -> int:
        if kind == LINK and self.outer_links:
            self.swap_link(self.outer_links.pop())
        else:
            self.wanted_kinds &= ~(1 << kind)
            self.wanted_count -= 1
        self.is_settled = False
        return 0

    def swap_link(self, link: Style) -> Style:
        """Links cannot nest, so an inner one takes the place of the outer for a while."""
        style: Style
        index = [style.kind for style in self.wanted[: self.wanted_count]].index(LINK)
        style, self.wanted[index] = self.wanted[index], link
        self.is_settled = False
        return style

    def change_code(self, change: Index) -> int:
        self.code_depth += change
        self.is_settled = False
        return 0

    def is_bare(self) -> bool:
        """Whether no delimiter is due between the last word and the next."""
        return self.wanted_count + self.written_count + self.code_depth == 0 and self.code_start < 0

    def text(self, text: Text) -> int:
        found = self.line.read(text)
        if found & LEADING_SPACE and not self.is_settled:
            self.note_gap()
        if found & WORDS:
            if not self.is_settled:
                self.settle(self.code_depth > 0)
            self.bounds.earned += 2 * self.line.write_words()
            self.words += 1
        return 0

    def gap(self) -> int:
        self.line.gap = ord(" ")
        return 0 if self.is_settled else self.note_gap()

    def note_gap(self) -> int:
        self.unbroken = min(self.unbroken, self.wanted_count)
        self.breaks_code |= self.code_depth == 0
        return 0

    def line_break(self) -> int:
        self.breaks += 1
        self.line.indent = 0
        self.is_settled = False
        self.breaks_code = True
        return self.note_gap()

    def begin_markup(self) -> int:
        """Get ready for something that cannot stand in a code span."""
        self.settle(False)
        self.is_settled = self.code_depth == 0
        return self.line.write_gap()

    def markup(self, markup: str) -> int:
        self.begin_markup()
        self.words += 1
        return self.line.write_live_markup(markup)

    def can_take_mark(self) -> bool:
        return not self.wanted_kinds & (1 << LINK)

    def begin_mark(self, is_styled: bool) -> int:
        """The text up to `end_mark` may be taken back, so it gets no style. Nor is it raised."""
        self.mark_count, self.mark_kinds = self.wanted_count, self.wanted_kinds
        for index in range(self.mark_count):
            style: Style = self.wanted[index]
            if style.kind == RAISED or not is_styled:
                self.wanted_count = min(self.wanted_count, index)
        self.wanted_kinds = (1 << EVERY_STYLE) - 1
        self.mark_code, self.code_depth = self.code_depth, 0
        self.begin_markup()
        self.mark_start, self.mark_words, self.is_in_mark = self.line.size, self.words, True
        return 0

    def mark_text(self) -> str:
        """It has U+FFFC for what is not text."""
        is_text = self.mark_start != NOWHERE and self.code_start == NOWHERE
        return self.line.text_from(self.mark_start) if is_text else "\ufffc"

    def end_mark(self, takes_back: bool, markup: str) -> int:
        if takes_back:
            self.line.cut(self.mark_start)
            self.words = self.mark_words
        if markup:
            gap, self.line.gap = self.line.gap, 0
            self.begin_markup()
            self.line.write_markup(markup)
            self.line.gap, self.has_keys = gap, True
        self.wanted_count, self.wanted_kinds = self.mark_count, self.mark_kinds
        self.code_depth = self.mark_code
        self.is_settled = self.is_in_mark = False
        return 0

    def image(self, start: Start) -> int:
        alt: str = start.get("alt", "")
        is_shown = self.options.has_images and not self.is_in_mark
        url = self.targets.image_url(start) if is_shown else None
        if url is None:
            return self.alt_text(alt) if alt and self.options.has_alt_text else 0
        title: str = start.get("title", "") if has_title(start) else ""
        title = self.targets.title(title) if title and title != alt else ""
        label = self.targets.label(url, title)
        if label is not None and not self.options.is_djot:
            title = ""
        self.begin_markup()
        self.last_alt, self.last_alt_serial = alt, self.elements
        alt = self.targets.alt_text(alt)
        return self.line.write_image(alt, url if label is None else label, title, label is None)

    def drawing(self, start: Start) -> int:
        """An icon that stands for a word of its sentence, as in "click ⋯, then Reply"."""
        if not (self.line.size and self.line.gap) or self.wanted_kinds & (1 << LINK):
            return 0
        if start._has("aria-hidden") or not start._has("aria-label"):
            return 0
        label: str = start.get("aria-label", "").strip()
        return self.text(Text(f"({label})")) if label and self.options.has_alt_text else 0

    def alt_text(self, alt: str) -> int:
        """It was a thing apart from the words beside it, but an emoji is part of its sentence."""
        is_apart = alt[0].isalnum()
        if is_apart:
            self.gap()
        self.text(Text(alt))
        return self.gap() if is_apart else 0

    def settle(self, in_code: bool) -> int:
        """Close what has ended, write the white space, and open what has started."""
        kept = 0
        while kept < self.written_count and kept < self.wanted_count and self.goes_on(kept):
            kept += 1
        changes = kept < self.written_count or kept < self.wanted_count
        if self.code_start != NOWHERE and (changes or self.breaks_code or not in_code):
            self.end_code()
        while self.written_count > kept:
            self.end_style()
        if self.breaks and (self.line.size or self.line.is_continued):
            self.write_break()
        if self.line.gap:
            self.line.write_gap()
        while self.written_count < self.wanted_count:
            self.begin_style(self.wanted[self.written_count])
        if in_code and self.code_start == NOWHERE:
            self.code_start = self.line.size
            self.line.begin_code()
        self.breaks = 0
        self.unbroken = EVERY_STYLE
        self.breaks_code = False
        self.is_settled = True
        return 0

    def goes_on(self, index: Index) -> bool:
        old: Written = self.written[index]
        new: Style = self.wanted[index]
        if old.serial == new.serial:
            return True
        if index >= self.unbroken or old.kind != new.kind:
            return False
        return old.url.text == new.url.text and old.title == new.title

    def write_break(self) -> int:
        if not self.break_markup:
            return self.line.write_break()
        self.line.gap = 0
        return self.line.write_markup(self.break_markup)

    def end_code(self) -> int:
        self.line.end_code(self.code_start, self.options.is_djot)
        self.code_start = NOWHERE
        return 0

    def begin_style(self, wanted: Style) -> int:
        if self.written_count == len(self.written):
            self.written.append(Written())
        style: Written = self.written[self.written_count]
        self.written_count += 1
        style.become(wanted.kind, wanted.serial, wanted.url, wanted.title)
        style.span = None
        style.start = self.line.size
        style.words_before = self.words
        style.ends_before = len(self.ends)
        if style.kind != LINK:
            style.span = Span(style.kind, style.start)
            self.ends.append(style.span)
        elif wanted.is_repeat and not self.bounds.spend(style.url._weight() + len(style.title)):
            self.bounds.warn("links")
            style.start = NOWHERE
        else:
            wanted.is_repeat = True
            self.line.begin_link()
        return 0

    def end_style(self) -> int:
        self.written_count -= 1
        style: Written = self.written[self.written_count]
        span = style.span
        if span is None:
            return 0 if style.start == NOWHERE else self.end_link(style)
        if style.words_before == self.words:  # Images alone.
            span.is_dropped = style.kind <= STRUCK
        elif (style.kind == RAISED or style.kind == LOWERED) and not self.options.is_djot:
            span.is_dropped = self.respell_script(style)
        span.end = self.line.size
        self.ends.append(span)
        return 0

    def end_link(self, link: Written) -> int:
        line = self.line
        title = link.title
        if not (title or self.options.has_references) and line.end_plain_link(
            link.start + 1, link.url
        ):
            return 0
        if title:
            is_repeated = line.echoes(link.start + 1, title) or (
                self.last_alt_serial >= link.serial and title == self.last_alt
            )
            title = "" if is_repeated else self.targets.title(title)
        if self.options.autolinks and not title and link.ends_before == len(self.ends):
            markup = autolink(line, link.start + 1, link.url)
            if markup:
                line.cut(link.start)
                return line.write_markup(markup)
        label = self.targets.label(link.url, title)
        if label is not None and not self.options.is_djot:
            title = ""
        return line.end_link(link.url if label is None else label, title, label is None)

    def respell_script(self, style: Written) -> bool:
        """Returns whether the text that ends the line now says it without a tag."""
        line = self.line
        start = style.start
        text = line.text_from(start)
        if style.kind == RAISED and text and needs_no_raising(text, line.follows_digit(start)):
            return True
        if style.kind == RAISED and text.isalpha() and self.opens_link_to_note(style):
            return True
        is_plain = style.ends_before == len(self.ends) - 1 and not line.has_markup(start)
        respelled = in_unicode(text, style.kind == RAISED) if is_plain else ""
        if not respelled and is_plain and not self.options.raw_html:
            sign = "^" if style.kind == RAISED else "_"
            respelled = f"{sign}{text}" if len(text) == 1 else f"{sign}({text})"
        if not respelled:
            return False
        line.cut(start)
        line.write_plain(respelled)
        return True

    def opens_link_to_note(self, style: Written) -> bool:
        """Such a mark, with no word before it, is the power of nothing."""
        if not self.written_count:
            return False
        link: Written = self.written[self.written_count - 1]
        is_first = link.kind == LINK and link.start + 1 == style.start
        return is_first and self.line.before(link.start) == SPACE and "#" in link.url.text

    def end_styles(self) -> int:
        if self.code_start != NOWHERE:
            self.end_code()
        while self.written_count:
            self.end_style()
        return 0

    def move(self, out: Buffer, place: Index) -> int:
        """Write the line, and begin another, in which the open styles will go on."""
        line = self.finished_line()
        if self.options.is_djot:
            return line.move_as_djot(out, place)
        return line.move_as_markdown(out, place)

    def finished_line(self) -> Line:
        """With all its delimiters. The caller must empty it."""
        self.end_styles()
        self.mark_start = NOWHERE
        line = self.line
        if self.ends:
            line = self.spare_line
            delimit(self.line, self.ends, line, self.options)
            self.ends = []
        self.breaks = 0
        self.is_settled = False
        return line
