"""What the scanner asks of TagSoup's syntax and of XML's, once it has delimited a token."""

import re

from chowder._events import Doctype, Instruction
from chowder.tagsoup._names import repaired_name
from chowder.tagsoup._spans import Characters

_WORDS = re.compile(r"""(?:[^\s"']+|"[^"]*"?|'[^']*'?)+""", re.ASCII)
_NOT_IN_PUBLIC_IDS = re.compile(r"[^-a-zA-Z0-9'()+,./:=?;!*#@$_%]+")
_TARGET = re.compile(r"([^ \t\n]*)[ \t\n]?")


class Dialect(Characters):
    def instruction(self, source: str) -> Instruction | None:
        """Read what stood between `<?` and `>`. The XML declaration is no instruction."""
        source = source.removesuffix("?")
        target = _TARGET.match(source)
        assert target is not None
        name, text = target[1], source[target.end() :]
        if self.xml:
            text = text.lstrip(" \t\n")
        else:
            name = repaired_name(name).replace(":", "_")
        return None if name.lower() in ("xml", "") else Instruction(name, text)

    def declaration(self, source: str) -> Doctype | None:
        """Read what stood between `<!` and `>`. Only a doctype is an event."""
        words = [word[0] for word, _ in zip(_WORDS.finditer(source), range(5), strict=False)]
        if len(words) < 2 or words[0].upper() != "DOCTYPE":
            return None
        keyword = words[2].upper() if len(words) > 2 else ""
        identifiers = [*map(_unquoted, words[3:]), None, None]
        if keyword == "PUBLIC":
            public_id = _NOT_IN_PUBLIC_IDS.sub(" ", identifiers[0] or "").strip()
            return Doctype(words[1], public_id or None, identifiers[1])
        return Doctype(words[1], None, identifiers[0] if keyword == "SYSTEM" else None)


def _unquoted(word: str) -> str:
    return word[1:-1] if word[0] in "\"'" and word[0] == word[-1] else word
