import re

import pytest
from selectolax import lexbor

import chowder
from chowder import Limits, Start, filters
from tests.idioms.markup import is_left_alone, normalized, parse, text_in
from tests.shared import pages


def only_block(html, **options):
    """The language and code of the one block, which must be all the text there is."""
    result = normalized(html, **options)
    match = re.fullmatch(
        r'(?:<[^>]*>|\s)*?<pre[^>]*><code(?: class="language-([^"]*)")?>([^<]*)</code></pre>'
        r"(?:<(?!table|pre)[^>]*>|\s)*",
        result,
    )
    assert match, result
    assert "<table" not in result
    return match[1], match[2]


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ('<pre><code class="hljs language-toml">x</code></pre>', "toml"),
        ('<pre class="language-c++ line-numbers"><code>x</code></pre>', "c++"),
        ('<pre><code class="language-js{1,3}">x</code></pre>', "js"),
        ('<pre><code class="language-unheard-of">x</code></pre>', "unheard-of"),
        ('<pre class="language-text"><code class="language-go">x</code></pre>', "go"),
        ('<pre class="brush: js notranslate">x</pre>', "js"),
        ('<pre class="gutter: false; brush:java;">x</pre>', "java"),
        ('<pre data-syntaxhighlighter-params="brush: sql; theme: x">x</pre>', "sql"),
        ('<pre data-language="SQL"><code>x</code></pre>', "sql"),
        ('<pre><code data-lang="go">x</code></pre>', "go"),
        ('<pre lang="ruby">x</pre>', "ruby"),
        ('<pre class="prettyprint lang-py">x</pre>', "py"),
        ('<pre class="lang-cs s-code-block">x</pre>', "cs"),
        ('<pre class="lang:python decode:true">x</pre>', "python"),
        ('<pre><code class="hljs ruby">x</code></pre>', "ruby"),
        ('<pre class="sourceCode numberSource agda numberLines">x</pre>', "agda"),
        ('<pre class="src src-emacs-lisp">x</pre>', "emacs-lisp"),
        ('<pre class="rust rust-example-rendered">x</pre>', "rust"),
        ('<div class="sp-cm sp-javascript"><pre>x</pre></div>', "javascript"),
        (
            '<div class="highlight-python3"><div class="highlight"><pre>x</pre></div></div>',
            "python3",
        ),
        ('<div class="highlight-c notranslate"><pre>x</pre></div>', "c"),
        ('<div class="highlight highlight-source-js"><pre>x</pre></div>', "js"),
        ('<div class="highlight highlight-text-html-basic"><pre>x</pre></div>', "html"),
        ('<div class="mw-highlight mw-highlight-lang-rust"><pre>x</pre></div>', "rust"),
        ('<div class="language-sh highlighter-rouge"><div><pre>x</pre></div></div>', "sh"),
        ('<div class="language-cs highlighter-rouge"><pre>x</pre></div>', "cs"),
        ('<figure class="highlight bash"><pre>x</pre></figure>', "bash"),
        ('<figure data-language="tsx"><pre>x</pre></figure>', "tsx"),
        ('<div class="code-example"><span class="language-name">js</span><pre>x</pre></div>', "js"),
        ('<div class="highlight-default"><pre>x</pre></div>', None),
        ('<div class="highlight-box"><pre>x</pre></div>', None),
        ('<div class="lang-en"><pre>x</pre></div>', None),
        ('<div class="language-english" data-lang="pt-BR"><pre lang="de">x</pre></div>', None),
        ('<div class="go"><pre class="language-none">x</pre></div>', None),
        ('<div class="language-js"></div><pre>x</pre>', None),
    ],
)
def test_language(html, language):
    assert only_block(html) == (language, "x")


CODE = "if a:\n\n  b"
LINES = CODE.split("\n")


def each(template, separator=""):
    return separator.join(template.format(n=n, line=line) for n, line in enumerate(LINES, 1))


def beside(gutter, code, cells=("", "")):
    return (
        f"<table>\n<tr>\n<td {cells[0]}>{gutter}</td>\n<td {cells[1]}>\n{code}</td></tr>\n</table>"
    )


NUMBERS = "<pre>1\n2\n3\n</pre>"
GENERATORS = {
    "breaks": "<pre>" + each("{line}", "<br>") + "</pre>",
    "divs": "<pre>" + each("<div>{line}<br></div>") + "</pre>",
    "shiki": "<pre><code>" + each('<span class="line">{line}</span>', "\n") + "</code></pre>",
    "shiki, joined": "<pre><code>" + each('<span class="line">{line}</span>') + "</code></pre>",
    "rehype": "<pre><code>" + each("<span data-line>{line}</span>", "\n") + "</code></pre>",
    "docusaurus": '<div class="theme-code-block"><pre><code>'
    + each('<span class="token-line"><span class="token">{line}</span><br></span>')
    + '</code></pre><button class="clean-btn" title="Copy">Copy</button></div>',
    "expressive code": "<pre><code>"
    + each('<div class="ec-line"><div class="gutter">{n}</div><div class="code">{line}</div></div>')
    + "</code></pre>",
    "vitepress": '<div class="language-py"><button class="copy"></button>'
    '<span class="lang">py</span>'
    + f'<pre><code>{CODE}</code></pre><div class="line-numbers-wrapper">'
    + each('<span class="line-number">{n}</span><br>')
    + "</div></div>",
    "prism": f'<div class="code-toolbar"><pre class="line-numbers"><code>{CODE}'
    '<span class="line-numbers-rows"><span></span></span></code></pre><div class="toolbar">'
    '<div class="toolbar-item"><span>Python</span></div>'
    '<div class="toolbar-item"><button>Copy</button></div></div></div>',
    "pygments inline": "<pre>" + each('<span class="linenos"> {n}</span>{line}\n') + "</pre>",
    "pygments table": beside(NUMBERS, f"<div><pre>{CODE}</pre></div>", ("class=linenos", "")),
    "chroma inline": "<pre>"
    + each('<span class="line"><span class="ln">{n}</span><span class="cl">{line}\n</span></span>')
    + "</pre>",
    "chroma styled": "<pre>" + each('<span style="user-select:none">{n}</span>{line}\n') + "</pre>",
    "chroma table": beside(NUMBERS, f"<pre>{CODE}</pre>", ("class=lntd", "class=lntd")),
    "rouge": "<pre><code>"
    + beside(NUMBERS, f"<pre>{CODE}</pre>", ("class=rouge-gutter", "class=rouge-code")).replace(
        ">\n<pre>", "><pre>"
    )
    + "</code></pre>",
    "github": "<table>"
    + each(
        '<tr>\n<td class="blob-num" data-line-number="{n}"></td>\n<td class="blob-code">{line}</td>'
    )
    + "</table>",
    "highlight.js numbers": "<pre><code><table>"
    + each('<tr><td class="hljs-ln-numbers">{n}</td><td class="hljs-ln-code">{line}</td></tr>')
    + "</table></code></pre>",
    "syntaxhighlighter": '<div class="syntaxhighlighter py"><div class="toolbar"><a>?</a></div>'
    + beside(
        each('<div class="line number{n}">{n}</div>'),
        each('<div class="line"><code class="py plain">{line}</code></div>').replace(
            "  ", "&nbsp;&nbsp;"
        ),
        ("class=gutter", "class=code"),
    )
    + "</div>",
    "codemirror 5": '<div class="CodeMirror"><div class="CodeMirror-measure"><pre>xxxxxxxxxx</pre>'
    '</div><div class="CodeMirror-code">'
    + each(
        '<div><div class="CodeMirror-gutter-wrapper">{n}</div>'
        '<pre class="CodeMirror-line">{line}&#8203;</pre></div>'
    )
    + "</div></div>",
    "codemirror 6": '<div class="cm-editor"><div class="cm-gutters">'
    + each("<div>{n}</div>")
    + '</div><div class="cm-content">'
    + each('<div class="cm-line">{line}</div>')
    + "</div></div>",
    "doxygen": '<div class="fragment">' + each('<div class="line">{line}</div>', "\n") + "</div>",
    "prettify": '<pre><ol class="linenums">' + each("<li>{line}</li>") + "</ol></pre>",
    "pandoc": "<pre><code>"
    + each('<span><a href="#c-{n}"></a>{line}</span>', "\n")
    + "</code></pre>",
    "mkdocs": f'<pre><span></span><button class="md-clipboard"></button><code>{CODE}</code></pre>',
    "title bar": "<pre><div><div>python<button>Copy code</button></div>"
    f'<div><code class="language-python">{CODE}</code></div></div></pre>',
    "editor paste": '<div style="font-family: Menlo, monospace; white-space: pre">'
    "<div>if a:</div><br><div><span>  </span>b</div></div>",
}


@pytest.mark.parametrize("generator", GENERATORS)
def test_only_the_code_is_left(generator):
    assert only_block(GENERATORS[generator])[1].removesuffix("\n") == CODE


def test_a_gutter_table_takes_the_language_from_its_code():
    html = beside(NUMBERS, f'<pre><code class="language-py">{CODE}</code></pre>')
    assert only_block(html) == ("py", CODE)


def test_a_listing_larger_than_the_window_is_still_code():
    row = '<tr><td class="blob-num">1</td><td class="blob-code">x = 1</td></tr>'
    _, code = only_block(f"<table>{row * 200}</table>", limits=Limits(window=64))
    assert code == "\n".join(["x = 1"] * 200)


@pytest.mark.parametrize(
    "html",
    [
        '<pre class="line-numbers"><code class="line-numbers">1\n2</code></pre>',
        '<pre><span class="token number">1</span>\n<span class="line line-number">2</span></pre>',
        '<pre><span class="gutter">note</span><span style="user-select:none">$ </span>ls</pre>',
        '<pre><code><span class="lang">python</span> <button>Run</button></code></pre>',
        '<div class="highlight"><div class="gutter">Read this</div><p class="copy">Buy</p></div>',
        "<table><tr><td><pre>1</pre></td><td><pre>one</pre></td></tr></table>",
        "<table><tr><td><pre>3\n5</pre></td><td><pre>a\nb</pre></td></tr></table>",
        '<table><tr><td class="gutter">1</td><td>First place</td></tr></table>',
        '<p><span class="line-number">5</span> Shall I compare</p><p class="copy">Copy</p>',
    ],
)
def test_text_survives_a_false_match(html):
    assert text_in(filters.normalize(parse(html))) == text_in(parse(html))


def test_other_fragments_are_not_code():
    assert is_left_alone('<div class="fragment"><div>A slide</div></div>')


def test_hidden_code_is_left_for_a_preset():
    html = '<pre hidden>a</pre><pre>b<span style="display:none">c</span>d</pre>'
    assert text_in(filters.normalize(parse(html))) == "abcd"
    assert text_in(filters.preset(filters.normalize(parse(html)))) == "bd"


def test_reference_pages_keep_every_language():
    named = r"(?:language-|brush: |mw-highlight-lang-|sp-(?=javascript))(\w+)"
    total = 0
    for page in pages("reference-pages").values():
        wanted = []
        for pre in lexbor.LexborHTMLParser(page.decode()).css("pre"):
            nodes = [pre, pre.parent, *pre.css("code")]
            match = re.search(named, " ".join(n.attributes.get("class") or "" for n in nodes))
            wanted.append(match and f"language-{match[1]}")
        events = list(filters.normalize(chowder.stream(page)))
        starts = [n for n, e in enumerate(events) if type(e) is Start and e.name == "pre"]
        assert [events[n + 1].get("class") for n in starts] == wanted
        total += sum(map(bool, wanted))
    assert total > 100
