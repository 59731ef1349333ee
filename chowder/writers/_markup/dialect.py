"""The choices that XML leaves to a writer, and how all but elements and text is spelled."""

import re
from functools import cache
from typing import NamedTuple

from chowder._events import Doctype, Instruction
from chowder.writers._buffers import Escapes
from chowder.writers._markup.names import local_name

# XML has no way to say these, not even by reference.
_FORBIDDEN = {chr(code): "\ufffd" for code in range(32) if chr(code) not in "\t\n\r"} | {"\f": " "}
_FORBIDDEN_ANYWHERE = str.maketrans(_FORBIDDEN | {"\ufffe": "\ufffd", "\uffff": "\ufffd"})

# What XSLT's HTML output method treats specially. The lists are HTML 4's, with `wbr`.
UNESCAPED = frozenset({"script", "style"})
UNCLOSED = frozenset(
    "area base basefont br col frame hr img input isindex link meta param wbr".split()
)
MINIMIZED = frozenset(
    "checked compact declare defer disabled ismap multiple nohref noresize noshade nowrap "
    "readonly selected".split()
)


class Dialect(NamedTuple):
    """The defaults are those of `writers.xml`. Most of the rest is for `chowder tagsoup`."""

    declaration: str = '<?xml version="1.0"?>\n'
    ending: str = "\n"
    # What the caller will encode the output in: names are respelled to fit it.
    encoding: str = "utf-8"
    # What a `meta` element that declares an encoding is made to say. None leaves it as it is.
    meta_charset: str | None = None
    # Text and values use decimal references for all but ASCII.
    ascii_only: bool = False
    # Unprefixed elements are put in their namespace.
    namespaces: bool = True
    # Comments and the page's doctype are written.
    lexical: bool = True
    # Either one forces a doctype, and overrides that identifier.
    doctype_public: str | None = None
    doctype_system: str | None = None
    # XSLT's HTML output method: no well-formed XML.
    html_method: bool = False
    # The first element is the root whatever its name; `<x></x>`; white space is never a reference;
    # `xlink` is a prefix like any other; a doctype always has a system identifier; and no line
    # break follows a comment.
    tagsoup: bool = False

    def escapes(self, *, in_value: bool) -> Escapes:
        return _escapes(in_value, self.ascii_only, self.tagsoup)

    def comment(self, text: str) -> str:
        return "<!--" + re.sub(r"-(?=-|\Z)", "- ", allowed(text)) + "-->"

    def instruction(self, instruction: Instruction) -> str:
        target = local_name(instruction.target, self.encoding)
        if target.lower() == "xml":
            target = "_" + target
        return f"<?{target} {allowed(instruction.text).replace('?>', '? >')}?>"

    def forces_doctype(self) -> bool:
        return self.doctype_public is not None or self.doctype_system is not None

    def doctype(self, doctype: Doctype) -> str:
        public = doctype.public_id if self.doctype_public is None else self.doctype_public
        system = doctype.system_id if self.doctype_system is None else self.doctype_system
        parts = doctype.name.split(":", 1)
        name = ":".join([local_name(part, self.encoding) for part in parts])
        if public or (public is not None and not self.tagsoup):
            public = re.sub(r"[^a-zA-Z0-9 \n'()+,./:=?;!*#@$_%-]", " ", public)
            return f'<!DOCTYPE {name} PUBLIC "{public}" {_literal(system or "")}>\n'
        if system is not None or self.tagsoup:
            return f"<!DOCTYPE {name} SYSTEM {_literal(system or '')}>\n"
        return f"<!DOCTYPE {name}>\n"


@cache
def _escapes(in_value: bool, ascii_only: bool, literal_space: bool) -> Escapes:
    replacements = _FORBIDDEN | {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    if ascii_only:
        replacements = {old: new.replace("\ufffd", "&#65533;") for old, new in replacements.items()}
    if in_value:
        replacements['"'] = "&quot;"
    if not literal_space:
        # A parser would turn these into line feeds in text, and into spaces in values.
        replacements |= {space: f"&#{ord(space)};" for space in ("\r\t\n" if in_value else "\r")}
    return Escapes(replacements, for_xml=True, ascii_only=ascii_only)


def allowed(text: str) -> str:
    return text.translate(_FORBIDDEN_ANYWHERE)


def _literal(text: str) -> str:
    text = allowed(text)
    if '"' in text and "'" not in text:
        return f"'{text}'"
    return '"' + text.replace('"', "%22") + '"'
