"""Read the inside of a doctype or a processing instruction, which the scanner has delimited.

Each function takes the source without its `>`, and whether there was one. Parse errors come back
as (offset, code).
"""

from chowder._events import Comment, Event, Instruction

Errors = list[tuple[int, str]]

_SPACE = b"\t\n\f\r "
_TARGET_START = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
_TARGET = _TARGET_START + b"0123456789-"


def _text(source: bytes, nul: str = "\ufffd") -> str:
    text = source.decode("utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", nul)


class _DoctypeTokenizer:
    def __init__(self, source: bytes, ended: bool) -> None:
        self.source = source
        self.ended = ended
        self.at = len(b"<!doctype")
        self.name = ""
        self.identifiers: dict[str, str] = {}
        self.force_quirks = False
        self.errors: Errors = []

    def read(self) -> None:
        if not self.skip_space() and not self.at_end():
            self.error("missing-whitespace-before-doctype-name")
        if self.at_end():
            return self.fail("missing-doctype-name")
        stops = [self.source.find(space, self.at) for space in _SPACE]
        stop = min((stop for stop in stops if stop >= 0), default=len(self.source))
        self.name = _text(self.source[self.at : stop].lower())
        self.at = stop
        if self.finishes():
            return None
        kind = self.source[self.at : self.at + 6].lower().decode("latin-1")
        if kind not in ("public", "system"):
            return self.fail("invalid-character-sequence-after-doctype-name")
        self.at += 6
        if not self.identifier(kind, f"missing-whitespace-after-doctype-{kind}-keyword"):
            return None
        if kind == "public":
            after_public = self.at
            if self.finishes():
                return None
            self.at = after_public
            unspaced = "missing-whitespace-between-doctype-public-and-system-identifiers"
            if not self.identifier("system", unspaced):
                return None
        if not self.finishes():
            self.error("unexpected-character-after-doctype-system-identifier")
        return None

    def identifier(self, kind: str, unspaced_error: str) -> bool:
        spaced = self.skip_space()
        quote = self.source[self.at : self.at + 1]
        if quote not in (b'"', b"'"):
            missing = "missing-quote-before" if quote else "missing"
            self.fail(f"{missing}-doctype-{kind}-identifier")
            return False
        if not spaced:
            self.error(unspaced_error)
        value, closed, _ = self.source[self.at + 1 :].partition(quote)
        self.identifiers[kind] = _text(value)
        self.at += 1 + len(value) + len(closed)
        if not closed:
            self.fail(f"abrupt-doctype-{kind}-identifier")
        return bool(closed)

    def finishes(self) -> bool:
        """Whether only white space is left, at a point where the doctype may end."""
        self.skip_space()
        if self.at_end() and not self.ended:
            self.fail("eof-in-doctype")
        return self.at_end()

    def at_end(self) -> bool:
        return self.at == len(self.source)

    def skip_space(self) -> bool:
        before = self.at
        self.at = len(self.source) - len(self.source[before:].lstrip(_SPACE))
        return self.at > before

    def error(self, code: str) -> None:
        self.errors.append((self.at, code))

    def fail(self, code: str) -> None:
        self.error("eof-in-doctype" if self.at_end() and not self.ended else code)
        self.force_quirks = True


def read_doctype(source: bytes, ended: bool) -> tuple[str, str | None, str | None, bool, Errors]:
    """The name, public and system identifiers, force-quirks flag, and errors."""
    tokenizer = _DoctypeTokenizer(source, ended)
    tokenizer.read()
    public_id, system_id = tokenizer.identifiers.get("public"), tokenizer.identifiers.get("system")
    return tokenizer.name, public_id, system_id, tokenizer.force_quirks, tokenizer.errors


def read_instruction(source: bytes, ended: bool) -> tuple[Event | None, Errors]:
    """An instruction, a comment if its target is not allowed, or None if it is cut off."""
    rest = source[2:].lstrip(_TARGET)
    after_target = len(source) - len(rest)
    target = source[2:after_target]
    if source[2:3] not in _TARGET_START or (ended and source == b"<?"):
        error = 2, "invalid-first-character-of-processing-instruction-target"
    elif rest and rest[0] not in _SPACE + b"?":
        error = after_target, "invalid-processing-instruction-target"
    elif (rest or ended) and target.lower() in (b"xml", b"xml-stylesheet"):
        error = after_target, "disallowed-processing-instruction-target"
    elif ended:
        text = _text(rest.lstrip(_SPACE).removesuffix(b"?"), nul="\0")
        return Instruction(target.decode(), text), []
    else:
        return None, [(len(source), "eof-in-processing-instruction")]
    return Comment(_text(source[1:])), [error]
