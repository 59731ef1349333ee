"""Fragments shaped as site generators write them, all the way to Markdown."""

import pytest

import chowder

SQUARE = (
    '<math class="ltx_Math" alttext="{0}" display="inline"><semantics><mi>x</mi>'
    '<annotation encoding="application/x-tex">{0}</annotation></semantics></math>'
)

SITES = {
    "sphinx": (
        '<section id="use"><h2>Use<a class="headerlink" href="#use" title="Link">¶</a></h2>'
        '<p>Call <code class="docutils literal"><span class="pre">f(a,</span> <span class="pre">b)'
        r'</span></code> for <span class="math notranslate nohighlight">\(a_1\)</span>.</p>'
        '<div class="highlight-pycon notranslate"><div class="highlight"><pre><span></span>'
        '<span class="gp">&gt;&gt;&gt; </span><span class="n">f</span>\n</pre></div></div>',
        "## Use\n\nCall `f(a, b)` for $a_1$.\n\n```pycon\n>>> f\n```",
    ),
    "jupyter": (
        '<h1 id="A">A<a class="anchor-link" href="#A">&#182;</a></h1>'
        '<div class="highlight hl-ipython3"><pre><span></span>x = 1\n</pre></div>',
        "# A\n\n```python\nx = 1\n```",
    ),
    "mkdocs material": (
        '<div class="language-py highlight"><table class="highlighttable"><tr>'
        '<th colspan="2" class="filename"><span class="filename">a.py</span></th></tr><tr>'
        '<td class="linenos"><div class="linenodiv"><pre><span></span><span class="normal">'
        '<a href="#l-1">1</a></span>\n<span class="normal"><a href="#l-2">2</a></span></pre></div>'
        '</td><td class="code"><div><pre><span></span><code><span id="s-1"><a id="l-1"></a>a\n'
        '</span><span id="s-2"><a id="l-2"></a><span class="hll">b\n</span></span></code></pre>'
        "</div></td></tr></table></div>",
        "a.py\n\n```py\na\nb\n```",
    ),
    "mkdocs tasks": (
        '<ul class="task-list"><li class="task-list-item"><label class="task-list-control">'
        '<input type="checkbox" disabled checked><span class="task-list-indicator"></span></label>'
        " Done</li></ul>",
        "- [x] Done",
    ),
    "docusaurus": (
        '<div class="language-jsx codeBlockContainer_Ckt0 theme-code-block">'
        '<div class="codeBlockTitle_Ktv7">a.js</div><div><pre class="prism-code language-jsx">'
        '<code><div class="token-line"><span class="codeLineNumber_Tfdd"></span>a<br></div>'
        '<div class="token-line"><span class="token plain" style="display:inline-block"></span><br>'
        '</div><div class="token-line">b<br></div></code></pre><div class="buttonGroup__atx">'
        '<button aria-label="Copy code to clipboard" class="clean-btn"><svg></svg></button></div>',
        "a.js\n\n```jsx\na\n\nb\n```",
    ),
    "github": (
        '<div class="markdown-heading"><h2 class="heading-element">Use</h2><a id="user-content-use"'
        ' class="anchor" aria-label="Permalink: Use" href="#use"><svg></svg></a></div>'
        '<div class="highlight highlight-source-shell notranslate"><pre>ls</pre>'
        '<div class="zeroclipboard-container"><clipboard-copy value="ls"><svg></svg>'
        '</clipboard-copy></div></div><p><math-renderer class="js-inline-math">$`a+b`$',
        "## Use\n\n```shell\nls\n```\n\n$a+b$",
    ),
    "gist": (
        '<div class="blob-wrapper data type-python"><table class="highlight tab-size" '
        'data-tagsearch-lang="Python"><tr><td class="blob-num" data-line-number="1"></td>'
        '<td class="blob-code">a</td></tr><tr><td class="blob-num"></td><td class="blob-code">\n'
        '</td></tr><tr><td class="blob-num"></td><td class="blob-code">  b</td></tr></table></div>',
        "```python\na\n\n  b\n```",
    ),
    "hugo": (
        '<div class="highlight"><div style="color:#fff"><table style="border-spacing:0"><tr><td>\n'
        '<pre tabindex="0"><code><span style="white-space:pre;user-select:none">1\n</span></code>'
        '</pre></td>\n<td>\n<pre tabindex="0"><code class="language-go" data-lang="go">'
        '<span style="display:flex;"><span>go f()\n</span></span></code></pre></td></tr></table>',
        "```go\ngo f()\n```",
    ),
    "hexo": (
        '<figure class="highlight js"><table><tr><td class="gutter"><pre><span class="line">1'
        '</span><br><span class="line">2</span><br><span class="line">3</span><br></pre></td>'
        '<td class="code"><pre><span class="line">a</span><br><span class="line"></span><br>'
        '<span class="line">b</span><br></pre></td></tr></table></figure>',
        "```js\na\n\nb\n```",
    ),
    "jekyll": (
        '<figure class="highlight"><pre><code class="language-ruby" data-lang="ruby">'
        '<table class="rouge-table"><tbody><tr><td class="gutter gl"><pre class="lineno">1\n2\n'
        '</pre></td><td class="code"><pre>a\n  b\n</pre></td></tr></tbody></table></code></pre>',
        "```ruby\na\n  b\n```",
    ),
    "twoslash": (
        '<pre class="shiki twoslash" data-language="ts"><code><span class="line">let '
        '<span class="twoslash-hover"><span class="twoslash-popup-container"><code>let a: 1</code>'
        "</span>a</span> = 1</span></code></pre>",
        "```ts\nlet a = 1\n```",
    ),
    "doxygen": (
        '<div class="fragment"><div class="line"><span class="lineno">  1</span>f();</div>\n'
        '<div class="ttc"><div class="ttname">f</div><div class="ttdoc">Does it.</div></div></div>',
        "```\nf();\n```",
    ),
    "medium": (
        '<pre class="a b"><span id="9c1a" class="c d">a<br>b</span><span id="77fe" class="c d">c'
        '</span></pre><figure><div role="button"><picture><source srcset="/s.webp 640w" '
        'type="image/webp"><source srcset="/s.png 640w, /l.png 1400w"><img alt="A" width="700">',
        "```\na\nb\nc\n```\n\n![A](/l.png)",
    ),
    "wordpress": (
        '<div class="crayon-syntax"><div class="crayon-toolbar"><span class="crayon-language">PHP'
        '</span></div><textarea class="crayon-plain">echo 1;</textarea><table class="crayon-table">'
        '<tr><td class="crayon-nums"><div><div class="crayon-num">1</div></div></td>'
        '<td class="crayon-code"><div class="crayon-pre"><div class="crayon-line">echo&nbsp;1;'
        '</div></div></td></tr></table></div><p><img class="wp-smiley" alt="🙂" src="a.png">',
        "```php\necho 1;\n```\n\n🙂",
    ),
    "stack overflow": (
        '<pre class="lang-py s-code-block"><code class="hljs language-python">a</code></pre>'
        '<pre class="lang-none s-code-block"><code>b</code></pre>'
        '<p><span class="math-container">$$a &lt; b$$</span></p>',
        "```python\na\n```\n\n```\nb\n```\n\n$$a < b$$",
    ),
    "node": (
        '<h3>EOL<span><a class="mark" href="#eol" id="eol">#</a></span></h3><pre><input '
        'type="checkbox"><code class="language-js mjs">import a</code>'
        '<code class="language-js cjs">'
        'require(a)</code><button class="copy-button">copy</button></pre>',
        "### EOL\n\n```js\nimport a\nrequire(a)\n```",
    ),
    "wikipedia": (
        '<cite class="citation book">Ann. <i>Tides</i>.</cite> <video><source src="//h/a.webm?b">',
        "Ann. *Tides*. [a.webm](//h/a.webm?b)",
    ),
    "quill": (
        '<div class="ql-code-block-container"><div class="ql-code-block" data-language="sql">a'
        '</div><div class="ql-code-block" data-language="sql">b</div></div>',
        "```sql\na\nb\n```",
    ),
    "mermaid": (
        '<div class="mermaid">graph TD\n  A --> B</div>',
        "```mermaid\ngraph TD\n  A --> B\n```",
    ),
    "arxiv text": (
        '<ul><li class="ltx_item"><span class="ltx_tag ltx_tag_item">•</span><div><p>A <span '
        'class="ltx_text ltx_font_bold">net</span><span class="ltx_note ltx_role_footnote"><sup '
        'class="ltx_note_mark">1</sup><span class="ltx_note_outer"><span class="ltx_note_content">'
        '<sup class="ltx_note_mark">1</sup>\n<span class="ltx_tag ltx_tag_note">1</span>\nSee '
        f"{SQUARE.format('a+%&#10;b')}.</span></span></span> learns.</p></div></li></ul>",
        "- A **net**[^1] learns.\n\n  [^1]: See $a+b$.",
    ),
    "arxiv equation": (
        '<table class="ltx_equation ltx_eqn_table"><tbody><tr><td class="ltx_eqn_cell"></td>\n'
        f"<td>{SQUARE.format('a')}</td><td>{SQUARE.format('&#92;displaystyle=b')}</td>"
        '<td class="ltx_eqn_eqno"><span class="ltx_tag ltx_tag_equation">(2)</span></td></tr>',
        "$$a =b \\tag{2}$$",
    ),
    "arxiv listing": (
        '<div class="ltx_listing ltx_lst_language_Python ltx_lstlisting"><div '
        'class="ltx_listing_data"><a href="data:,a">⬇</a></div>\n<div class="ltx_listingline">\n'
        '<span class="ltx_tag ltx_tag_listingline">1</span>if a:\n</div>\n'
        '<div class="ltx_listingline">\n<span>&nbsp;&nbsp;</span>b\n</div></div>',
        "```python\nif a:\n  b\n```",
    ),
    "google docs": (
        '<b style="font-weight:normal" id="docs-internal-guid-1"><ul><li aria-level="1"><p '
        'role="presentation"><span style="font-weight:700;white-space:pre-wrap">a</span></p></li>'
        '<ul><li aria-level="2"><p><span style="font-weight:400">b</span></p></li></ul></ul></b>',
        "- **a**\n  - b",
    ),
}


@pytest.mark.parametrize("site", SITES)
def test_site(site):
    html, markdown = SITES[site]
    assert chowder.convert(html) == markdown + "\n"


def test_an_equation_table_with_prose_stays_a_table():
    html = f'<table class="ltx_eqn_table"><tr><td>{SQUARE.format("a")}<td>where <b>b</b></table>'
    assert "where **b**" in chowder.convert(html)
