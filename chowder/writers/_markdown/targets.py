"""Where links and images point: which addresses are allowed, and how each is spelled."""

from __future__ import annotations

from chowder._core import urls
from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder._events import Start, Text
from chowder.writers._markdown._line import (
    IN_LABEL,
    WORDS,
    Line,
    is_plain_phrase,
    needs_encoding,
    plain_url,
)
from chowder.writers._markdown.bounds import Bounds
from chowder.writers._markdown.options import Options

_CONTROLS = {code: f"%{code:02X}" for code in (*range(0x21), 0x7F)}
_CONTROLS_TO_SPACES = dict.fromkeys(range(0x20), " ")
_IN_MARKDOWN = {**_CONTROLS, **str.maketrans({"<": "%3C", ">": "%3E", "`": "%60", "\\": "\\\\"})}
_IN_DJOT = {**_CONTROLS, **{ord(each): f"%{ord(each):02X}" for each in '<>`\\|[]{}"'}}
_USUAL = ("https://", "http://", "/", "#", "mailto:", "tel:")  # And safe.
_RASTER_IMAGES = tuple(
    f"data:image/{name}{end}"
    for name in "png jpeg jpg gif webp avif bmp x-icon vnd.microsoft.icon".split()
    for end in ";,"
)


class Targets:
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
            return self.checked(url)
        if not self.options.has_data_images:
            return None
        url = urls.clean(url)
        is_allowed = self.options.unsafe or url[:40].lower().startswith(_RASTER_IMAGES)
        return Text(self.spelled(url)) if is_allowed else None

    def checked(self, url: str) -> Text | None:
        """The address as it is written, or None if there is to be no link."""
        if not url or (url.startswith("javascript:") and not self.options.unsafe):
            return None
        if url.startswith(_USUAL) and not needs_encoding(url):
            return Text(self.spelled(url))
        url = urls.clean(url)
        is_allowed = url and (self.options.unsafe or urls.is_safe(url))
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
