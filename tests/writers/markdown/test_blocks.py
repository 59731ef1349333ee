"""How headings, lists, quotes and code blocks are spelled."""

import pytest

from tests.writers.markdown.reading import write


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<h2>a<br>b<div>c</div></h2>", "## a b c"),
        ("<h2><p>a</p><ul><li>b</ul></h2>", "## a\n\n- ## b"),
        ("<h1></h1><ul><li></ul><blockquote> </blockquote>a", "a"),
        ("<blockquote>a<blockquote>b</blockquote>c</blockquote>", "> a\n>\n> > b\n>\n> c"),
        ("<ul><li><p>a<li><p>b</ul>", "- a\n- b"),
        ("<ul><li><p>a<p>b<li>c<li>d</ul>", "- a\n\n  b\n\n- c\n- d"),
        ("<ol start=9><li>a<li>b<br>c</ol>", "9. a\n10. b\\\n    c"),
        ("<ol><li>a<li value=7>b<li>c</ol>", "1. a\n7. b\n8. c"),
        ("<ol reversed start=2><li>a<li>b</ol>", "- 2\\. a\n- 1\\. b"),
        ("<ol><li>a<li><li>c<li></ol>", "1. a\n2.\n3. c"),
        ("<ol start=2000000000><li>a</ol>", "999999999. a"),
        ("<ul><li>a</li><ul><li>b</ul><li>c</ul>", "- a\n  - b\n- c"),
        ("<ul><ul><li>a</ul></ul>", "- a"),
        ("<ul><li>a<ol start=3><li>b</ol></ul>", "- a\n\n  3. b"),
        ("<ul><li>a</ul><ul><li>b</ul><ul><li>c</ul>", "- a\n\n* b\n\n- c"),
        ("<ol><li>a</ol><ol><li>b</ol>", "1. a\n\n1) b"),
        ("<ul>a<li>b</ul>", "a\n\n- b"),
        ("<li>a<li>b", "- a\n- b"),
        ("<ul><li><hr></ul><hr>", "- ___\n\n---"),
        ("<ul><li><input type=checkbox checked> a<li>[ ] b</ul>", "- [x] a\n- \\[ ] b"),
        ("<dl><dt>a<dd>b</dl>", "**a**\n\nb"),
        ("<details><summary>a</summary>b</details>", "**a**\n\nb"),
        ("<figure><img src=a><figcaption>b</figcaption></figure>", "![](a)\n\nb"),
        (
            "<pre><code class='x language-c++'>\n\n a\n\n\tb\n\n</code></pre>",
            "```c++\n a\n\n\tb\n```",
        ),
        ("<pre class='language-a`b'>c</pre>", "```\nc\n```"),
        ("<pre>a<br>b<div>c</div><div>d</div></pre>", "```\na\nb\nc\nd\n```"),
        ("<pre>```</pre>", "````\n```\n````"),
        ("<blockquote><pre>a&#13;b\n\nc</pre>", "> ```\n> a\n> b\n>\n> c\n> ```"),
        ("<ul><li><pre>a\n\n\nb</pre>", "- ```\n  a\n\n\n  b\n  ```"),
        ("<title>a</title><script>b</script><template>c</template>d", "d"),
    ],
)
def test_blocks(html, markdown):
    assert write(html) == markdown + "\n"


@pytest.mark.parametrize(
    ("html", "options", "markdown"),
    [
        ("<h1>Title</h1><h3>b</h3>", {"heading_style": "setext"}, "Title\n=====\n\n### b"),
        ("<ul><li>a</ul>", {"bullet": "+"}, "+ a"),
        ("<pre>a</pre>", {"code_style": "tildes", "code_language": "sh"}, "~~~sh\na\n~~~"),
        ("<pre>a\n\nb</pre>", {"code_style": "indented"}, "    a\n\n    b"),
        ("<ul><li>a</ul><pre>b</pre>", {"code_style": "indented"}, "- a\n\n```\nb\n```"),
        ("a<sub>*2*</sub>", {"keep_tags": "sub, sup"}, "a<sub>&#42;2&#42;</sub>"),
        ("<u onclick=a>b</u>", {"keep_tags": ["U"]}, "<u>b</u>"),
        ("<u onclick=a>b</u>", {"keep_tags": "u", "unsafe": True}, '<u onclick="a">b</u>'),
        ("a<script>b</script>", {"keep_tags": "script"}, "a"),
        (
            "<b><blockquote><details>a\n\n*b*</details></blockquote></b>",
            {"keep_tags": "details"},
            "> <details>a&#10;\n> *b*</details>",
        ),
        (
            "<pre><pre></pre>\n[a](b)</pre>",
            {"keep_tags": "pre"},
            "<pre><pre></pre>&#10;[a](b)</pre>",
        ),
    ],
)
def test_options(html, options, markdown):
    assert write(html, **options) == markdown + "\n"


def test_nothing_to_show_is_no_output():
    assert write("<p> </p>") == ""


@pytest.mark.parametrize(
    ("html", "options", "djot"),
    [
        ("<b>a</b> <i>b</i> <s>c</s> <ins>d</ins> <mark>e</mark>", {}, "*a* _b_ {-c-} {+d+} {=e=}"),
        ("<s>a=b</s>", {}, r"{-a\=b-}"),
        ("H<sub>2</sub>O x<sup>n</sup>", {}, "H~2~O x^n^"),
        ("it's -- :a: ...", {}, r"it\'s \-- \:a: \..."),
        ("<dl><dt>a<dd>b<dd>c<dt>d<dd>e</dl>", {}, ": a\n\n  b\n\n  c\n\n: d\n\n  e"),
        ("<ul><li>a<ul><li>b</ul></ul>", {}, "- a\n\n  - b"),
        ("<math class=tex>x</math><math class=tex display=block>y</math>", {}, "$`x`\n\n$$`y`"),
        ("<a href=/a title=b>c</a>", {}, '[c](/a){title="b"}'),
        ("<table><tr><td>a<td>b</table>", {}, "| a   | b   |"),
        ("<pre class=language-=html>a</pre>", {}, "```\na\n```"),
        (
            "<u>a</u><div>b</div>",
            {"keep_tags": "u div"},
            "`<u>a</u>`{=html}\n\n```=html\n<div>b</div>\n```",
        ),
    ],
)
def test_djot(html, options, djot):
    assert write(html, "djot", **options) == djot + "\n"


def test_a_kept_element_need_not_be_in_the_default_policy():
    assert (
        write("<video src=/v onplay=x></video>", keep_tags="video") == '<video src="/v"></video>\n'
    )


def test_options_may_be_subclasses_of_str():
    class Name(str):
        pass

    assert (
        write("<li><pre>a", code_language=Name("py"), bullet=Name("+")) == "+ ```py\n  a\n  ```\n"
    )


@pytest.mark.parametrize("to", ["markdown", "djot"])
def test_a_separator_between_items_does_not_break_the_list(to):
    assert write("<ul><li>a</li> · <li>b</li></ul>", to) == "- a ·\n- b\n"
