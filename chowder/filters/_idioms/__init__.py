"""Sites' idioms turned into plain HTML, so that no writer needs to know them."""

from collections.abc import Callable, Iterable, Iterator

from chowder._core.name_lists import spared_names
from chowder._events import Event
from chowder._rewriter.rules import rewritten
from chowder.filters._idioms.table import IDIOMS
from chowder.filters._page import styled
from chowder.limits import DEFAULT_LIMITS, Limits


def normalize(
    events: Iterable[Event],
    *,
    spare: Iterable[str] = (),
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Turn the habits of sites and generators into plain HTML, so that writers need not know them.

    Code: every block becomes `<pre><code class="language-x">` around plain text, without line
        numbers, copy buttons or toolbars. It knows Pygments, Chroma, Rouge, Prism, highlight.js,
        Shiki, CodeMirror, Monaco, Doxygen, GitHub and others.
    Maths: every formula becomes `<math class="tex">` around its TeX, with `display="block"` if it
        has a line of its own. The author's TeX is used if the page has it. Otherwise MathML, or
        the drawing of KaTeX or MathJax, is translated. TeX in running text counts on a page that
        loads one of those two, and single dollars only if the page turns them on.
    Callouts: these become `<blockquote class="callout-warning">`. The other kinds are `note`,
        `tip`, `important` and `caution`.
    Footnotes: a reference becomes `a[role=doc-noteref]`, and its note `[role=doc-footnote][id]`,
        without the link back. It knows Markdown engines, Asciidoctor, wikis, Sphinx, Word,
        LibreOffice, Google Docs, EPUB, LaTeXML, and any raised mark that links to an item or a
        paragraph. Plain text has `[1]`.
    Images: a lazy image, a `srcset` or a `picture` becomes an `img` with the real address. A twin
        in `noscript`, for the dark theme or blurred is dropped. An emoji becomes its character.
    Players: video, audio and frames become links, unless their tag is named in `spare`.
    Styles: emphasis, monospace, blocks and kept line ends become their elements. Symbol and
        Wingdings text becomes the characters that it shows. Inline elements that touch get a space
        if their style sets them apart, or if they are two links that a style sheet could have set
        apart. A line end in the source adds no space inside Chinese or Japanese text.
    Signatures: those of Sphinx, Doxygen, Javadoc and rustdoc become code above their description.
    Editors: the lists and tasks of Word, Google Docs, Quill, Notion and Evernote become nested
        lists. Confluence's storage format keeps its code, callouts, links, images and tasks.
    Noise: permalinks, a wiki's edit links, page numbers and notebook prompts are dropped.

    An element whose content does not fit the idiom is left as it is. Hidden elements are left for
    `preset` to drop. It holds one idiom's element at a time, and leaves one that is larger than the
    window as it is, with a warning. Code blocks stream at any size.
    """
    return rewritten(
        styled(events, limits, on_warning), IDIOMS, limits, on_warning, spared_names(spare)
    )
