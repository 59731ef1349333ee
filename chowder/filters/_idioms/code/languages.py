"""The many ways to name the language of a code block."""

import re
from functools import lru_cache

from chowder._core.words import TokenSet
from chowder._events import Start
from chowder.filters._idioms.names import LANGUAGE_ATTRIBUTES

# Needed only where the markup is ambiguous: after `language-`, any name will do.
KNOWN = frozenset(
    """
    abap actionscript ada apache applescript arduino asciidoc asm astro awk bash bat batch c c# c++
    clj clojure cmake cmd cobol coffee coffeescript console cpp crystal cs csharp css csv cuda
    cython d dart delphi diff django docker dockerfile elisp elixir elm emacs-lisp erb erlang f#
    fish fortran fsharp gdscript gherkin glsl go golang gradle graphql groovy haml handlebars
    haskell hcl hlsl hs html http ini ipython ipython3 java javascript jinja js json json5 jsonc jsx
    jl julia kotlin kt latex less liquid lisp llvm lua make makefile markdown matlab md mdx mermaid
    mysql nasm nginx nim nix objc objective-c objectivec ocaml pascal perl php pl plaintext plsql
    postgresql powershell prolog properties proto protobuf ps1 py pycon python python3 qml r racket
    rb rs rst ruby rust sas sass scala scheme scss sh shell smalltalk solidity sparql sql svelte
    swift tcl terraform tex toml ts tsx twig typescript vb vba vbnet verilog vhdl vim vue wasm xml
    xslt yaml yml zig zsh
    """.split()
)
# Known, but also the codes of human languages.
_TWO_MEANINGS = frozenset("cs pl".split())
_NO_LANGUAGE = frozenset("auto default fallback none nohighlight null undefined unknown".split())
# Words that follow `highlight-` or `lang-` and describe the box.
_NOT_LANGUAGES = frozenset(
    """
    area bg block body box card code color container content dark header inner item label light line
    lines link list menu name outer row section select selector switch switcher tab table tabs title
    wrap wrapper yellow arabic chinese dutch english french german italian japanese korean polish
    portuguese russian spanish
    """.split()
)
# The prefixes of classes, best first.
_SURE_PREFIXES = ("language-", "mw-highlight-lang-", "highlight-source-", "lang:")
_LIKELY_PREFIXES = ("lang-", "highlight-")
_WEAK_PREFIXES = ("sp-", "src-", "source-", "code-", "syntax-", "prism-", "type-", "sh_", "hl-", "")
# Classes beside which a bare name is a language, even on a wrapper.
_HIGHLIGHTERS = frozenset(
    """
    highlight highlighter-rouge syntaxhighlighter sourcecode code codehilite hljs sp-cm blob-wrapper
    theme-code-block
    """.split()
)
_GITHUB_SCOPES = {"html-basic": "html", "html-php": "php", "shell-session": "console"}
# Names of lexers, which no renderer knows.
_ALIASES = {"ipython": "python", "ipython2": "python", "ipython3": "python"}
_ATTRIBUTES = (*LANGUAGE_ATTRIBUTES, "language", "syntax")
_ANY_ATTRIBUTE = TokenSet({1: _ATTRIBUTES})
_EVERNOTES = re.compile(r"--en-syntaxLanguage:\s*([\w#+-]+)")
LONGEST_CLASS = 1000


def language_of(start: Start) -> str:
    """The language that an element names, or "". A wrapper has to be clearer than the block."""
    if not start._has_attributes():
        return ""
    on_block = start.name in ("pre", "code")
    classes = start.get("data-syntaxhighlighter-params") or start.get("class", "")
    if language := _in_classes(classes[:LONGEST_CLASS], on_block):
        return language
    for attribute in _ATTRIBUTES if _ANY_ATTRIBUTE.in_names(start) else ():
        value = "-".join(start.get(attribute, "").lower().split())
        if language := _checked(value, sure=on_block):
            return language
    if start.name == "div" and (named := _EVERNOTES.search(start.get("style", ""))):
        return _checked(named[1].lower(), sure=True)
    return (
        _checked(lang.strip().lower(), sure=False)
        if on_block and (lang := start.get("lang"))
        else ""
    )


@lru_cache(maxsize=256)
def _in_classes(classes: str, on_block: bool) -> str:
    if "brush" in classes and (brush := re.search(r"\bbrush\s*:\s*['\"]?([\w#+.-]+)", classes)):
        return _checked(brush[1].lower(), sure=True)
    names = classes.split()
    is_code = on_block or not _HIGHLIGHTERS.isdisjoint(classes.lower().split())
    for prefix in _SURE_PREFIXES:
        for name in _after(prefix, names):
            if language := _checked(name, sure=is_code or prefix != "language-"):
                return language
    for name in _after("ltx_lst_language_", names):
        return _checked(name.lower(), sure=True)
    for name in _after("highlight-text-", names):
        return _GITHUB_SCOPES.get(name, name)
    names = classes.lower().split()
    for prefix in _LIKELY_PREFIXES:
        for name in _after(prefix, names):
            if language := _checked(name, sure=is_code and name in KNOWN):
                return language
    if on_block and names[:1] == ["sourcecode"]:  # Pandoc
        others = [name for name in names if name not in ("sourcecode", "numbersource")]
        if others and others[0] != "numberlines":
            return _checked(others[0], sure=True)
    if is_code:
        for prefix in _WEAK_PREFIXES:
            for name in _after(prefix, names):
                if name in KNOWN:
                    return _ALIASES.get(name, name)
    return ""


def _after(prefix: str, names: list[str]) -> list[str]:
    return [name[len(prefix) :] for name in names if name.startswith(prefix)]


def _checked(name: str, *, sure: bool) -> str:
    """`name` without line ranges or a file name, or "" if it is not that of a language."""
    name = name.partition("{")[0].partition(":")[0]
    name = _ALIASES.get(name, name)
    lower = name.lower()
    if not name or len(name) > 40 or lower in _NO_LANGUAGE:
        return ""
    if sure or (lower in KNOWN and lower not in _TWO_MEANINGS):
        return name
    is_human = len(re.split("[-_]", lower)[0]) <= 2
    is_word = re.fullmatch(r"[a-z][\w#+.-]*", lower) and lower.split("-")[0] not in _NOT_LANGUAGES
    return name if is_word and not is_human else ""
