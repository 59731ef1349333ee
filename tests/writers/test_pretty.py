import random

import pytest

import chowder
from chowder import Text
from tests.filters.sanitize.markup import element, fragment, soup, to_html
from tests.shared import pages

PAGE = """\
<!DOCTYPE html>
<html>
  <head>
    <meta charset="utf-8">
    <title> A  title </title>
    <style> p {} </style>
  </head>
  <body>
    <!-- note -->
    <h1>One <b>two</b> three</h1>
    <ul>
      <li>a</li>
      <li>b
        <ol></ol>
        c
      </li>
    </ul>
    <pre> x
<div> y </div></pre>
  </body>
</html>
"""


def test_blocks_get_indented_lines():
    markup = (
        "<!DOCTYPE html><title> A  title </title><style> p {} </style><body><!-- note -->"
        "<h1> One <b>two</b> three\n</h1>  <ul><li>a<li>b<ol> </ol>c</ul>"
        "<pre> x\n<div> y </div></pre>"
    )
    assert to_html(chowder.stream(markup), pretty=True) == PAGE
    assert to_html(chowder.stream(PAGE), pretty=True) == PAGE


@pytest.mark.parametrize(
    "markup",
    [
        "a<b>b</b> <i> c </i>d",
        "a<!--c--><script></script>b",
        'a<div hidden="">b</div>c',
        'a<div popover="">b</div>c',
        'a<div style="DISPLAY:inline"> b </div>c',
        'a<div style="float:left">b</div>c',
        'a<table align="left"></table>c',
        "a<dialog>b</dialog>c",
        '<span style="white-space:pre"><p> a </p></span>',
        "<select><option>a<div>b</div></option></select>",
        "<ruby>a<div>b</div></ruby>",
        "<svg><text> a </text></svg>",
        "<textarea> a </textarea>",
    ],
)
def test_white_space_that_could_show_is_left_alone(markup):
    assert to_html(fragment(markup), pretty=True) == markup


def test_nothing_is_added_after_a_body_that_keeps_white_space():
    events = chowder.stream('<body style="white-space:pre"><p>a</p>')
    assert to_html(events, pretty=True).endswith("<p>a</p></body></html>")


def test_how_text_is_cut_makes_no_difference():
    generator = random.Random(4)
    for _ in range(300):
        events = list(chowder.stream(soup(generator)))
        cut = [piece for e in events for piece in (map(Text, e.text) if type(e) is Text else [e])]
        assert to_html(cut, pretty=True) == to_html(events, pretty=True)


def test_indentation_and_held_white_space_are_bounded():
    lines = to_html(fragment("<div>" * 200), pretty=True).splitlines()
    assert max(map(len, lines)) < 60
    spaces = [" " * 50_000] * 4
    assert to_html(element("p", "a", *spaces, "b"), pretty=True) == f"<p>a{''.join(spaces)}b</p>\n"


def test_real_pages_change_in_white_space_alone():
    for name, page in list(pages().items())[::8]:
        plain, pretty = (to_html(chowder.stream(page), pretty=each) for each in (False, True))
        assert "".join(pretty.split()) == "".join(plain.split()), name
