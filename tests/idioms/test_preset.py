import pytest

import chowder
from chowder import Start, Text, filters
from chowder._core.style import is_hidden, revealed
from tests.idioms.markup import parse, spell, text_in


def sifted(html, name="standard", **options):
    return spell(filters.preset(parse(html), name, **options))


def text(html, name):
    return text_in(filters.checked(filters.preset(parse(html), name)))


@pytest.mark.parametrize(
    ("attrs", "hidden"),
    [
        ({"hidden": ""}, True),
        ({"popover": "auto"}, True),
        ({"style": "color:red; DISPLAY : None"}, True),
        ({"style": "/* a;b */visibility:hidden"}, True),
        ({"style": "display:none !important;display:block"}, True),
        ({"style": "display:none;display:block"}, False),
        ({"style": "display:var(--shown, none)"}, False),
        ({"style": "background:url(a;display:none);content:';display:none'"}, False),
        ({"style": "overflow:hidden;border:none;mso-display:none"}, False),
        ({"hidden": "", "style": "display:flex"}, False),
        ({"hidden": "until-found"}, False),
        ({"aria-hidden": "true", "class": "hidden"}, False),
    ],
)
def test_is_hidden(attrs, hidden):
    start = Start("div", attrs)
    assert is_hidden(start) is hidden
    assert not is_hidden(revealed(start))
    assert not is_hidden(Start("body", attrs))


def test_attributes_are_read_as_the_parser_would():
    assert (
        text('<p STYLE="display:&#110;one">a</p><p style="" style="display:none">b', "standard")
        == "b"
    )


@pytest.mark.parametrize(
    ("html", "lenient", "standard", "strict"),
    [
        ("<script>a</script><style>b</style><template>c</template>d", "d", "d", "d"),
        ("<p hidden>a</p><dialog>b</dialog><dialog open>c</dialog>", "abc", "c", "c"),
        ('<p style="visibility:hidden">a<b style="visibility:visible">b</b>c', "abc", "b", "b"),
        ('<p hidden><b style="visibility:visible">a</b>', "a", "", ""),
        (
            "<form><p>a</p><select><option>b</select><textarea>c</textarea><button>d",
            "abcd",
            "a",
            "a",
        ),
        (
            "<h2><button>a</button><button>b</button></h2><button><h3>c</h3></button>",
            "abc",
            "ac",
            "ac",
        ),
        ('<button class="faq__question">a</button><p><button>b</button>c', "abc", "ac", "ac"),
        ('<li><button aria-expanded="false">a</button><li><button>b</button>', "ab", "a", "a"),
        ('<i class="material-icons">menu</i>a', "menua", "a", "a"),
        (
            "<nav>a</nav><header>b</header><aside>c</aside>d<footer>e</footer>",
            "abcde",
            "abcde",
            "d",
        ),
        ("<article><header>a</header><footer>b</footer></article>", "ab", "ab", "ab"),
        ('<div role="navigation">a</div><div id="footer">b</div>c', "abc", "abc", "c"),
        (
            '<div class="js-cookie-banner">a</div><div id="CybotCookiebotDialog">b</div>',
            "ab",
            "ab",
            "",
        ),
        ('<div class="post tag-cookies category-cookie-bars">a</div>', "a", "a", "a"),
        ('<section id="navigation"><h2 id="sidebar">a</h2></section>', "a", "a", "a"),
        ('<aside class="footnote">a</aside>', "a", "a", "a"),
        ("<header>a<main>b</main>c", "abc", "abc", "b"),
    ],
)
def test_what_each_preset_keeps(html, lenient, standard, strict):
    assert [text(html, name) for name in ("lenient", "standard", "strict")] == [
        lenient,
        standard,
        strict,
    ]


@pytest.mark.parametrize(
    ("html", "kept"),
    [
        ('<img src="a" width="1" height="1">', False),
        ('<img src="a" style="width:0;height:0px">', False),
        ('<noscript><img src="https://sb.scorecardresearch.com/p?c1=2"></noscript>', False),
        ('<img src="http://b.scorecardresearch.com/p?c1=2">', False),
        ('<img src="a" width="10" height="100">', True),
        ('<img src="a" width="0" height="0" style="width:100%;height:auto">', True),
        ('<figure><button><img src="a"></button></figure>', True),
        ('<button><img src="a"></button>', False),
    ],
)
def test_images(html, kept):
    assert ("<img" in sifted(html)) is kept


def test_only_a_task_keeps_its_checkbox():
    box = '<input type="checkbox">'
    assert sifted(f"<li> <p>{box}{box} a</p></li>") == f"<li> <p>{box} a</p></li>"
    assert sifted(f"<li>a {box}</li><li></li>{box}") == "<li>a </li><li></li>"


def test_words_stay_apart():
    assert sifted("Name<input>Age<button>x</button>.<b hidden>x</b>y") == "Name Age.y"
    assert sifted("a<nav>x</nav>b<nav>x</nav><p>c</p>", "strict") == "a<div></div>b<p>c</p>"


def test_html_and_body_are_never_dropped():
    events = chowder.stream('<html hidden class="sidebar"><body style="display:none">a')
    assert text_in(filters.preset(events, "strict")) == "a"


def test_spared_elements():
    html = '<input><input hidden><p hidden><input></p><x-y class="navbar">a</x-y>'
    assert sifted(html, "strict", spare={"input", "*-*"}) == '<input><x-y class="navbar">a</x-y>'


@pytest.mark.parametrize(
    ("html", "warns"),
    [
        ("<div hidden>All of the text</div>", True),
        (f"<p>{'shown ' * 10}</p><div hidden>{'hidden ' * 40}</div>", True),
        (f"<p>{'shown ' * 60}</p><div hidden>{'hidden ' * 40}</div>", False),
        (f"<p>Shown</p><script>{'code ' * 99}</script><select><option>{'a' * 999}</select>", False),
        ("<p>Shown.</p><p hidden>One and two.</p>", False),
        ("", False),
    ],
)
def test_losing_most_of_the_text_warns(html, warns):
    warnings = []
    sifted(html, on_warning=warnings.append)
    assert [w.startswith("preset: ") and "lenient" in w for w in warnings] == [True] * warns


def test_a_bad_name_is_refused_at_once():
    with pytest.raises(ValueError, match="lenient, standard, strict"):
        filters.preset([], "tidy")


@pytest.mark.parametrize("function", [filters.preset, filters.normalize, filters.absolute_urls])
def test_markup_in_place_of_events_is_refused(function):
    with pytest.raises(TypeError, match="expected events, not markup"):
        function("<p>")


@pytest.mark.parametrize("function", [filters.preset, filters.normalize])
def test_a_none_among_the_events_does_not_pass_for_their_end(function):
    with pytest.raises(TypeError, match="got NoneType, not an event"):
        chowder.render(function([Text("a"), None, Text("b")]))


def test_a_chain_is_whole_after_a_writer_refused_its_options():
    events = filters.preset(filters.normalize(parse("<p>Low<p hidden>tide")))
    with pytest.raises(ValueError, match="wrap"):
        chowder.render(events, wrap=-1)
    assert chowder.render(events) == "Low\n"


def test_the_name_may_be_a_subclass_of_str():
    assert text("<nav>a</nav>b", type("Name", (str,), {})("strict")) == "b"
