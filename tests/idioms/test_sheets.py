"""The page's own style sheets: the cascade, and what cannot be evaluated."""

import pytest

import chowder
from chowder import Limits

FILLER = "<p>" + "The harbour office keeps a record of every boat. " * 5 + "</p>"
BODY = '<div class="outer"><h2>Title</h2><p id="it" class="a b" lang="en">kelp</p></div>'


def shows(css, body=BODY, **options):
    return "kelp" in chowder.convert(f"<style>{css}</style>{FILLER}{body}", **options)


@pytest.mark.parametrize(
    "selector",
    ["#it", ".a.b", "div p", ".outer > p", "h2 + p", "[lang=en]", "p.a:not(.c)", "i, P#it"],
)
def test_a_selector_that_matches_hides(selector):
    assert not shows(selector + "{display: none}")


@pytest.mark.parametrize(
    "selector",
    [".a.c", "section p", "body > .a", "[lang=fr]", ".a:not(.b)", ".a:hover", ".a::before", ".a:x"],
)
def test_any_other_hides_nothing(selector):
    assert shows(selector + "{display: none}")


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        (".a{display:none} .b{display:block}", True),
        (".b{display:block} .a{display:none}", False),
        ("#it{display:block} .a.b{display:none}", True),
        (".a{display:none!important} #it{display:block}", False),
        (".a{display:block} @layer base{#it{display:none}}", True),
        ("@layer x,y; @layer y{.a{display:none}} @layer x{.a{display:block}}", False),
        ("/* .a{display:none} */", True),
        ('.x{content:"}"} .a{display:none}', False),
        ("@keyframes k{from{display:block}} .a{display:none}", False),
        (".a{display:none", False),
        # A rule that cannot be evaluated may show, but not hide.
        (".a{display:none} .outer:has(h2) .a{display:block}", True),
        (".outer:has(h2) .a{display:none}", True),
        ("@container (width>1px){.a{display:none}}", True),
    ],
)
def test_the_cascade(css, expected):
    assert shows(css) is expected


@pytest.mark.parametrize(
    ("query", "applies"),
    [
        ("screen", True),
        ("print", False),
        ("not print", True),
        ("(min-width: 768px)", True),
        ("only screen and (max-width: 48em)", False),
        ("(width >= 600px)", True),
        ("print, (min-width: 1px)", True),
        ("(prefers-color-scheme: dark)", False),
        ("(unknown: 1)", False),
    ],
)
def test_media_are_those_of_a_desktop_screen(query, applies):
    assert shows(f"@media {query} {{.a{{display:none}}}}") is not applies
    page = f'<style media="{query}">.a{{display:none}}</style>{FILLER}{BODY}'
    assert ("kelp" in chowder.convert(page)) is not applies


def test_an_attribute_beats_a_sheet_unless_that_is_important():
    body = '<p class="a" style="display:block">kelp</p>'
    assert shows(".a{display:none}", body)
    assert not shows(".a{display:none!important}", body)


def test_a_sheet_reaches_what_a_selector_keeps():
    assert not shows(".outer .a{display:none}", select="p")


def test_the_lenient_preset_keeps_what_a_sheet_hides():
    assert shows(".a{display:none}", preset="lenient")


def test_sheets_past_the_limit_hide_nothing():
    warnings = []
    css = ".a{display:none}" + ".z{color:red}" * 1000
    assert shows(css, limits=Limits(window_bytes=2000), on_warning=warnings.append)
    assert [warning.partition(":")[0] for warning in warnings] == ["styles"]


@pytest.mark.parametrize(
    ("html", "count"),
    [
        ("<div id=root></div><script src=app.js></script>", 1),
        ("<p>Loading…</p><script src=app.js></script>", 1),
        ("<body><noscript>You need to turn on JavaScript here.</noscript><script>a</script>", 1),
        ("<p>Closed today.</p><script src=app.js></script>", 0),
        ("<div></div>", 0),
    ],
)
def test_a_page_that_needs_its_scripts_says_so(html, count):
    warnings = []
    chowder.convert(html, on_warning=warnings.append)
    assert [warning.partition(":")[0] for warning in warnings] == ["scripts"] * count


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ('<template id="B:0"></template>', '<div hidden id="S:0">kelp</div>'),
        (r"<p>\(kelp\)</p>", "<script src=mathjax.js></script>"),
        ("<x-y><template shadowrootmode=open><slot></slot></template>", "kelp</x-y>"),
    ],
)
def test_what_comes_past_the_window_is_kept_with_a_warning(first, last):
    warnings = []
    page = first + "<p>word</p>" * 100 + last
    assert "kelp" in chowder.convert(page, limits=Limits(window=50), on_warning=warnings.append)
    assert [warning.partition(":")[0] for warning in warnings] == ["window"]


def test_the_stream_is_the_browsers_tree():
    page = '<?xml version="1.0"?><title/><p hidden>kelp</p>'
    assert "<p hidden>kelp</p>" in [getattr(event, "text", "") for event in chowder.stream(page)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<main class=a>kelp</main>", True),
        ("<main hidden>kelp</main>", False),
        (f"<div class=a>{'kelp ' * 500}</div>", True),
        (f"<div class=a>{'kelp ' * 500}</div>{FILLER * 9}", False),
        (f"<div class='a menu'>{'kelp ' * 500}</div>", False),
        ("<noscript><iframe hidden src=counter.html /></noscript>kelp", True),
    ],
    ids=range(6),
)
def test_the_bulk_of_a_page_is_kept_though_hidden(body, expected):
    assert shows(".a{display:none}", body) is expected


def test_names_that_hash_alike_are_told_apart():
    for name in "my-own-long-first-element", "my-own-long-other-element":
        body = f"<{name} class={name}>kelp</{name}>"
        for selector in "my-own-long-first-element", ".my-own-long-first-element":
            assert shows(selector + "{display:none}", body) is ("other" in name)
