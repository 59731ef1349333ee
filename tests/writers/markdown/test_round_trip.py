"""What a parser reads in the output is what a browser shows of the input, under every option."""

import pytest

import chowder
from tests.writers.markdown.generated import document
from tests.writers.markdown.reading import glyphs, render, render_djot, write

SHARED_OPTIONS = [
    {},
    {"bullet": "*"},
    {"bullet": "+"},
    {"code_language": "text"},
    {"wrap": 1},
    {"wrap": 20},
    {"links": "reference"},
    {"links": "text"},
    {"autolinks": False},
    {"images": "alt"},
    {"images": "none"},
    {"images": "data"},
    {"compact_tables": True},
    {"spans": "repeat"},
    {"raw_html": False},
    {"unsafe": True},
]
MARKDOWN_OPTIONS = [
    *SHARED_OPTIONS,
    {"heading_style": "setext"},
    {"emphasis": "_"},
    {"code_style": "tildes"},
    {"code_style": "indented"},
    {"line_break": "spaces"},
    {"emphasis": "_", "bullet": "*", "wrap": 8, "links": "reference", "line_break": "spaces"},
]
DOCUMENTS = 80


def seen(html, options, to):
    """Less what the options give up."""
    result = glyphs(html)
    if options.get("links") == "text":
        result = [g._replace(styles={s for s in g.styles if isinstance(s, str)}) for g in result]
    if options.get("raw_html") is False and to == "markdown":
        result = [g._replace(styles=g.styles - {"strong", "em", "del"}) for g in result]
    return result


def documents(options, choices):
    first = choices.index(options) * DOCUMENTS
    has_images = options.get("images") not in ("alt", "none")
    return [document(seed, has_images) for seed in range(first, first + DOCUMENTS)]


@pytest.mark.parametrize("options", MARKDOWN_OPTIONS, ids=str)
def test_markdown(options):
    for html in documents(options, MARKDOWN_OPTIONS):
        markdown = write(html, **options)
        wanted = seen(html, options, "markdown")
        assert seen(render(markdown), options, "markdown") == wanted, (html, markdown)


@pytest.mark.parametrize("options", SHARED_OPTIONS, ids=str)
def test_djot(options):
    sources = documents(options, SHARED_OPTIONS)
    outputs = [write(html, "djot", **options) for html in sources]
    for html, djot, rendered in zip(sources, outputs, render_djot(outputs), strict=True):
        assert seen(rendered, options, "djot") == seen(html, options, "djot"), (html, djot)


def test_paragraphs_written_in_parts():
    limits = chowder.Limits(window_bytes=12)
    for seed in range(1, 1200, 2):
        html = document(seed)
        markdown = write(html, limits=limits)
        assert glyphs(render(markdown)) == glyphs(html), (html, markdown)


def test_what_only_djot_can_say():
    html = (
        "<dl><dt>a</dt><dd><p>b<sub>c</sub><sup>d</sup><mark>e</mark><ins>f</ins></p>"
        "<p><math class=tex>x_1</math></p></dd></dl>"
    )
    [rendered] = render_djot([write(html, "djot")])
    maths = '<span class="math inline">\\(x_1\\)</span>'
    assert rendered.replace("\n", "") == html.replace("<math class=tex>x_1</math>", maths)
