import pickle

import pytest

import chowder
from chowder import End, Raw, Start
from chowder.errors import LimitError, PolicyError
from chowder.filters import Policy, checked, sanitize
from chowder.limits import Limits
from tests.filters.sanitize.markup import (
    PERMISSIVE,
    cleaned,
    element,
    fragment,
    text_of,
    to_html,
    to_xml,
)
from tests.shared import pages

STYLED = Policy(css_properties="color background font-family margin-*", url_hosts="127.0.0.1")


@pytest.mark.parametrize(
    "markup",
    [
        '<h1 id="a" class="b" lang="fr" aria-label="c">x</h1><a href="/a?b:c" rel="me">y</a>',
        '<table><tbody><tr><td colspan="2" align="right">x</td></tr></tbody></table>',
        '<ul><li><input type="checkbox" checked="">x</li></ul>',
        '<img src="data:image/png;base64,AA" srcset="/a 1x, http://localhost/b,c 2x" alt="x">',
        '<math class="tex" display="block">a&lt;b</math><math><mfrac><mi>x</mi></mfrac></math>',
        '<svg viewBox="0 0 1 1"><title>t</title><path d="M0 0" fill="url(#a)"></path></svg>',
        "<svg><foreignObject><p>x</p></foreignObject></svg>",
    ],
)
def test_the_default_keeps_content(markup):
    assert cleaned(markup, strict=True) == markup


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("a<script>b</script><style>c</style><template>d</template><iframe>e</iframe>f", "af"),
        ('<p onclick=a style="color:red" data-a=b id=c>x', '<p id="c">x</p>'),
        ("<font color=red>a</font><x-y>b</x-y><button>c</button><noscript>d</noscript>", "abcd"),
        ("<form action=/a>b<input name=c><input type=image></form>", "<div>b</div>"),
        ("<xmp><b></xmp><plaintext><i>", "<pre>&lt;b&gt;</pre><pre>&lt;i&gt;</pre>"),
        ("a<!--b--><?c d?><meta http-equiv=refresh><base href=/><link><embed>", "a"),
        ("<img srcset='/a 1x, javascript:b 2x'>", '<img srcset="/a 1x">'),
        ("<svg transform=a><script>b</script><use href=#c /><set /></svg>", "<svg></svg>"),
        ("<svg><g fill='url(javascript:a)' /></svg>", "<svg><g></g></svg>"),
        ("<path>a</path><mi>b</mi>", "ab"),
        ("<math><annotation-xml encoding=text/html><p>a", "<math></math>"),
        ("<p " + " ".join(f"a{n}" for n in range(99)) + " id=b id=c>", '<p id="b"></p>'),
    ],
)
def test_the_default_removes_what_runs_or_restyles(markup, expected):
    assert cleaned(markup) == expected


def test_a_document_stays_one_only_if_html_is_allowed():
    page = '<!DOCTYPE a SYSTEM "a.dtd"><title>T</title><noscript><link></noscript><b>x</b>'
    assert to_html(sanitize(chowder.stream(page, scripting=True))) == (
        '<!DOCTYPE html><html><head><meta charset="utf-8"><title>T</title></head>'
        "<body><b>x</b></body></html>"
    )
    assert to_html(sanitize(chowder.stream(page), Policy.comments())) == "<b>x</b>"


def test_late_attributes_of_the_body_are_dropped():
    events = [Start("body"), End("body", attrs={"onload": "a"})]
    assert list(sanitize(events)) == [Start("body"), End("body")]
    with pytest.raises(PolicyError, match="attribute 'onload' of 'body'"):
        list(sanitize(events, strict=True))


def test_comments_policy():
    markup = "<h1 id=a>T</h1><p class=b><a href=/c rel=me>d</a><img src=e><a href=tel:1>f"
    assert cleaned(markup, Policy.comments()) == (
        'T<p><a href="/c" rel="nofollow noopener ugc">d</a><a>f</a></p>'
    )


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>a</p><p>b<b>c</b><br>d</p>", "a\nbc\nd"),
        ("<p>a </p><p>b</p> c", "a b c"),
        ("<table><td>a<td>&lt;b", "a\n&lt;b"),
    ],
)
def test_text_only_keeps_words_apart(markup, expected):
    assert cleaned(markup, Policy.text_only()) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "a<b>b</b>c"),
        ({"refused": "drop"}, "c"),
        (
            {"refused": "escape"},
            '&lt;i id="&amp;"&gt;a<b>b</b>&lt;wbr&gt;&lt;/i&gt;c&lt;script&gt;d&lt;/script&gt;',
        ),
        ({"actions": {"b": "drop", "script": "escape"}}, "ac&lt;script&gt;d&lt;/script&gt;"),
        ({"rename": {"i": "b"}}, '<b id="&amp;">a<b>b</b></b>c'),
        ({"rename": {"i": "script"}}, "a<b>b</b>c"),
    ],
)
def test_what_becomes_of_a_refused_element(fields, expected):
    markup = "<i id=&amp;>a<b>b</b><wbr></i>c<script>d</script>"
    assert cleaned(markup, Policy(tags="b", **fields)) == expected


def keeps_url(url, policy, name="a", attribute="href"):
    return next(sanitize(element(name, attrs={attribute: url}), policy)).get(attribute) == url


@pytest.mark.parametrize(
    "url",
    [
        "javascript:a",
        "\x01 JAVA\nscript:a",
        "xhttp:a",
        "java\x01script:a",
        "file:///a",
        "blob:http://localhost/a",
        "data:text/html,a",
        "data:image/svg+xml,a",
        "data:image/pngx,a",
    ],
)
@pytest.mark.parametrize(
    ("name", "attribute"),
    [("a", "href"), ("a", "HREF"), ("img", "src"), ("img", "srcset"), ("q", "cite")],
)
def test_unsafe_urls_are_refused(url, name, attribute):
    assert not keeps_url(url, None, name, attribute)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://localhost:8/a", True),
        ("//A.sub.localhost/", True),
        ("/a", True),
        ("mailto:a@127.0.0.1", True),
        ("http://sub.localhost/", False),
        ("http://xsub.localhost/", False),
        ("http://localhost@127.0.0.1/", False),
        ("http://127.0.0.1\\@localhost/", False),
        ("http://127.0.0.1%2f.sub.localhost/", False),
        ("/\\127.0.0.1", False),
        ("/\t/127.0.0.1", False),
        ("https:127.0.0.1", False),
    ],
)
def test_hosts(url, expected):
    assert keeps_url(url, Policy(url_hosts="localhost *.sub.localhost")) is expected


def test_other_rules_for_urls():
    own_images = Policy(resource_hosts="localhost")
    assert keeps_url("http://127.0.0.1/", own_images)
    assert keeps_url("http://localhost/", own_images, "img", "src")
    assert not keeps_url("http://127.0.0.1/", own_images, "img", "src")
    assert not keeps_url("/a", Policy(relative_urls=False))
    assert keeps_url("#a", Policy(relative_urls=False))
    assert not keeps_url("//localhost/", Policy(url_schemes="mailto"))
    assert not keeps_url("http://localhost/", Policy(url_schemes="https"))
    assert not keeps_url("data:image/png,a", Policy(data_images=False), "img", "src")
    assert not keeps_url("data:image/png,a", None)


def test_the_rel_that_a_policy_adds_is_allowed_and_no_other():
    once = cleaned('<a href="/x" rel="me">a</a>', Policy.comments())
    assert once == '<a href="/x" rel="nofollow noopener ugc">a</a>'
    assert cleaned(once, Policy.comments(), strict=True) == once


def test_link_rel_adds_to_what_is_there():
    policy = Policy(link_rel="nofollow ugc")
    assert cleaned("<a rel='me UGC' href=/></a><a id=b></a>", policy) == (
        '<a href="/" rel="me UGC nofollow"></a><a id="b"></a>'
    )


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (
            "COLOR:red!important;top:0;margin-top:-1.5em;",
            "COLOR: red!important; margin-top: -1.5em",
        ),
        ("color:/*;*/rgb(0 0 0/50%)", "color: rgb(0 0 0/50%)"),
        ('font-family:\'a;b\',"c\\""', 'font-family: \'a;b\',"c\\""'),
        ("background:url( '//127.0.0.1/a' )", "background: url( '//127.0.0.1/a' )"),
        ("background:url(data:image/gif;base64,A)", "background: url(data:image/gif;base64,A)"),
        ("background:URL(//localhost/a);color:red", "color: red"),
        ("background:url(javascript:a)", None),
        ("background:url('\\2f/localhost')", None),
        ("background:\\75rl(//localhost)", None),
        ("background:u/**/rl(//localhost)", None),
        ("background:image-set('//localhost' 1x)", None),
        ("color:expression(a)", None),
        ("c\\olor:red", None),
        ("color:rgb(0;top:0)", None),
        ("color:red}a{top:0", None),
        ("font-family:'a\n;top:0;'", None),
    ],
)
def test_style_attributes(style, expected):
    assert next(sanitize(element("p", attrs={"style": style}), STYLED)).get("style") == expected


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("<!-- a>b:not([c='}']){color:red;top:0} -->", "a>b:not([c='}']) { color: red; }"),
        ("@import '/a';@font-face{color:red}a{color:red", "a { color: red; }"),
        ("@media (min-width:1px){a{color:red}}}", "@media (min-width:1px) { a { color: red; } }"),
        ("@page{a{color:red}}b{background:url(//localhost)}", "b { }"),
        ("a[b='<img>']{color:red}a{font-family:'<img>'}", "a { }"),
    ],
)
def test_style_sheets(sheet, expected):
    policy = STYLED.extend(tags="style")
    for events in (element("style", sheet), element("style", *sheet)):
        assert text_of(sanitize(events, policy)) == expected


def test_a_style_sheet_is_held_within_the_size_limit():
    with pytest.raises(LimitError, match="a style sheet is over the size limit"):
        list(sanitize(element("style", "a" * 6, "b" * 6), PERMISSIVE, limits=Limits(size=10)))


def test_no_policy_lets_a_script_through():
    warnings = []
    markup = (
        "<script>a</script><noscript>b</noscript><p ONclick=c d=e></p>"
        "<iframe srcdoc=f src=javascript:g><h></iframe><!--i--><!--[if IE]><j>-->"
    )
    assert cleaned(markup, PERMISSIVE, on_warning=warnings.append) == (
        'b<p d="e"></p><iframe></iframe><!--i-->'
    )
    assert len(warnings) == 1
    assert warnings[0].startswith("sanitize: no policy can keep <script>")


@pytest.mark.parametrize(
    ("markup", "tags", "expected"),
    [
        ("<svg><foreignObject><p>a", "svg p", "<svg>a</svg>"),
        ("<svg><title>a</title><a>b", "title a", "b"),
        (
            "<math><mtext><table><mglyph><style><img>",
            "math mtext mglyph style",
            "<math><mtext></mtext></math>",
        ),
    ],
)
def test_an_element_that_would_change_namespace_is_refused(markup, tags, expected):
    assert cleaned(markup, Policy(tags=tags)) == expected


def test_xml_input_is_judged_as_the_html_it_may_be_written_as():
    source = "<Feed><SCRIPT>a</SCRIPT><pubDate>b</pubDate><A HREF='javascript:c' ID='d'/></Feed>"
    events = sanitize(chowder.stream(source, schema="xml"), Policy(tags="feed pubDate a"))
    assert to_xml(events).endswith('<Feed><pubDate>b</pubDate><A ID="d"/></Feed>\n')


def test_raw_events_are_the_callers_own():
    assert list(sanitize([Raw("<script>")])) == [Raw("<script>")]


def test_removals_are_reported_with_their_place():
    removals = []
    markup = "<p onclick=a style='top:0'>\n<a href=javascript:b><script><!--c--></script><!--d-->"
    list(sanitize(fragment(markup, positions=True), STYLED, on_remove=removals.append))
    assert removals == [
        ("attribute", "onclick", "p", 1, 1),
        ("css", "top:0", "p", 1, 1),
        ("url", "javascript:b", "a", 2, 1),
        ("element", "script", "script", 2, 22),
        ("comment", "d", "", 2, 47),
    ]


def test_strict_raises_at_the_first_removal():
    with pytest.raises(PolicyError) as caught:
        list(sanitize(fragment("<b>\n<x-y>", positions=True), strict=True))
    assert str(caught.value) == "line 2, column 1: the policy does not allow the element 'x-y'"
    assert pickle.loads(pickle.dumps(caught.value)).removal == caught.value.removal


def test_the_elements_that_a_parser_makes_up_are_not_the_writers_fault():
    for policy in (Policy.comments(), Policy.comments().replace(refused="escape")):
        assert to_html(sanitize(chowder.stream("<b>a</b>"), policy, strict=True)) == "<b>a</b>"


def test_arguments_are_checked_at_once():
    with pytest.raises(TypeError, match="policy must be a Policy"):
        sanitize([], {"tags": "p"})
    with pytest.raises(TypeError, match="on_remove must be a function"):
        sanitize([], on_remove=[])


def test_events_are_not_changed():
    events = list(fragment("<p id=a onclick=b>"))
    list(sanitize(events))
    assert dict(events[0].attrs) == {"id": "a", "onclick": "b"}


def test_real_pages_come_out_balanced_and_clean():
    for page in pages().values():
        output = to_html(checked(sanitize(chowder.stream(page))))
        assert any(list(sanitize(chowder.stream(output, scripting=True), strict=True)))
