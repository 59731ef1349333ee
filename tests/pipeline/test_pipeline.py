"""`convert`, `Pipeline`, `render` and `write`: the order of the stages, and their options."""

import io
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice

import pytest

import chowder
from chowder import End, Pipeline, Policy, Start, Text, filters
from tests.shared import pages
from tests.soup import indented, soup

PAGE = "<h1>Tides</h1><p onclick=x>Low <a href=/dawn>at dawn</a><script>y</script>"


def shout(events):
    for event in events:
        yield Text(event.text.upper()) if isinstance(event, Text) else event


def add_script(events):
    yield from events
    yield from (Start("script"), Text("mine"), End("script"))


def by_hand(source, to, preset="standard"):
    events = filters.absolute_urls(chowder.stream(source))
    if to in ("markdown", "djot", "text"):
        events = filters.preset(filters.normalize(events), preset)
    # A filter of one's own keeps the stock ones from fusing.
    return chowder.render((event for event in filters.sanitize(events)), to)


@pytest.mark.parametrize("to", ["markdown", "djot", "text", "html"])
def test_the_default_path_equals_the_plain_chain_on_real_pages(to):
    different = [n for n, page in pages().items() if chowder.convert(page, to) != by_hand(page, to)]
    assert different == []


@pytest.mark.parametrize("to", ["markdown", "djot", "text", "html"])
def test_the_default_path_equals_the_plain_chain_on_soup(to):
    for seed in range(1500):
        markup = soup(seed)
        assert chowder.convert(markup, to) == by_hand(markup, to), markup


@pytest.mark.parametrize("to", ["markdown", "djot", "text"])
def test_the_default_path_drops_only_white_space_that_no_writer_minds(to):
    for seed in range(1500):
        markup = indented(seed)
        assert chowder.convert(markup, to) == by_hand(markup, to), markup


STOCK_FILTERS = [
    partial(filters.absolute_urls, base_url="https://example.com/a/"),
    filters.normalize,
    filters.preset,
    partial(filters.preset, name="strict"),
    filters.sanitize,
]


def test_any_chain_of_stock_filters_is_written_as_it_iterates_even_if_begun():
    for seed in range(1500):
        rng = random.Random(seed)
        chain, begun = rng.choices(STOCK_FILTERS, k=rng.randint(0, 5)), rng.choice([0, 0, 1, 7])
        written = []
        for reading in (iter, list):
            events = chowder.stream(indented(seed) + "<base href=/b/><a href=c>d</a>")
            for function in chain:
                events = function(events)
            list(islice(events, begun))
            written.append(chowder.render(reading(events), "pyx"))
        assert written[0] == written[1], seed


def test_a_stock_filter_that_is_only_iterated_leaves_the_rest_of_its_source():
    source = chowder.stream("<p>a</p><p>b</p>", fragment="div")
    assert next(filters.sanitize(filters.preset(filters.normalize(source)))) == Start("p")
    assert next(source) == Text("a")


@pytest.mark.parametrize("preset", ["lenient", "strict"])
def test_the_path_of_other_presets_equals_the_plain_chain(preset):
    pipeline = Pipeline(preset=preset)
    for markup in [*map(soup, range(1000)), *list(pages().values())[::3]]:
        assert pipeline(markup) == by_hand(markup, "markdown", preset), markup[:2000]


@pytest.mark.parametrize("base_url", [None, "https://example.com/a/"])
def test_a_base_element_counts_with_or_without_a_base_url(base_url):
    markup = "<base href=https://example.org/b/><a href=c>link</a>"
    expected = "[link](https://example.org/b/c)\n"
    assert chowder.convert(markup, base_url=base_url) == expected
    assert chowder.convert(markup, base_url=base_url, select="a") == expected


def test_selectors_see_the_markup_before_it_is_normalized():
    markup = "<pre><span class=prompt>$ </span>ls</pre>"
    assert chowder.convert(markup, drop=".prompt") == "```\nls\n```\n"


@pytest.mark.parametrize(("selector", "kinds"), [("main", ["select"]), ("p", []), ("hr", [])])
def test_a_selector_that_matches_nothing_is_a_warning(selector, kinds):
    warnings = []
    chowder.convert("<p>Tides<hr>", select=selector, on_warning=warnings.append)
    assert [each.partition(":")[0] for each in warnings] == kinds


def test_matches_are_set_apart_for_a_reader():
    markup = "<p><b>one</b> and <b>two</b><table><tr><th>a<th>b<tr><td>1<td>2</table><ul><li>x<li>y"
    assert chowder.convert(markup, "text", select="b").split() == ["one", "two"]
    assert chowder.convert(markup, select="li") == "- x\n- y\n"
    assert chowder.convert(markup, select="tr") == chowder.convert(markup, select="table")


def test_noscript_is_not_shown_with_scripting_on():
    markup = "a<noscript><b>b</b></noscript>"
    assert chowder.convert(markup, scripting=True) == "a\n"
    assert "<b>b</b>" in chowder.convert(markup, "html", scripting=True, sanitize=False)


def test_markup_is_sanitized_unless_that_is_turned_off():
    convert = partial(chowder.convert, PAGE, "html", fragment="div")
    assert convert().strip() == '<h1>Tides</h1><p>Low <a href="/dawn">at dawn</a></p>'
    assert '<p onclick="x">' in convert(sanitize=False)
    assert "<script>y</script>" in convert(sanitize=False)
    assert "<" not in convert(sanitize=Policy.text_only())


def test_what_a_users_filter_adds_is_sanitized_unless_it_follows_their_own_sanitizer():
    assert "script" not in chowder.convert(PAGE, "html", filters=[add_script])
    trusted = chowder.convert(PAGE, "html", filters=[filters.sanitize, add_script])
    assert "<script>mine</script>" in trusted
    assert "onclick" not in trusted


def test_xml_of_matches_has_one_root_however_many_there_are():
    for selector in ("h1", "h1, p", "table"):
        assert "<fragment" in chowder.convert(PAGE, "xml", select=selector)
    assert "<hits" in chowder.convert(PAGE, "xml", select="p", root="hits")


def test_metadata_is_of_the_whole_page_even_when_reading_could_stop():
    metadata = chowder.Metadata()
    assert chowder.convert(PAGE, select="h1", first=True, metadata=metadata) == "# Tides\n"
    assert len(metadata.links) == 1


@pytest.mark.parametrize(
    "options",
    [{}, {"drop": "a"}, {"main_content": True}, {"filters": [shout]}, {"scripting": True}],
)
def test_metadata_is_the_same_by_the_batch_and_by_the_event(options):
    parsing = {"scripting": options.get("scripting", False)}
    for markup in [PAGE * 2000, *map(soup, range(100))]:
        expected, found = chowder.Metadata(), chowder.Metadata()
        list(filters.collect_metadata(chowder.stream(markup, **parsing), expected))
        output = chowder.convert(markup, metadata=found, **options)
        assert output == chowder.convert(markup, **options)
        found.page_type = found.confidence = None  # Only main content gives these.
        assert found == expected == chowder.extract_metadata(markup, **parsing)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"selct": "p"}, TypeError, "unknown option 'selct' .did you mean 'select'"),
        ({"to": "markdwon"}, ValueError, "did you mean 'markdown'"),
        ({"to": "xml", "bullet": "*"}, TypeError, "'bullet' is for markdown"),
        ({"bullet": "x"}, ValueError, "bullet"),
        ({"preset": "stricter"}, ValueError, "stricter"),
        ({"select": "a >"}, chowder.SelectorError, "position"),
        ({"filters": ["shout"]}, TypeError, "a filter must be a function"),
        ({"sanitize": "yes"}, TypeError, "Policy"),
        ({"encoding": "klingon"}, ValueError, "klingon"),
        ({"to": "xml", "front_matter": True}, ValueError, "front matter is for Markdown"),
    ],
)
def test_options_are_checked_when_the_pipeline_is_made(options, error, message):
    with pytest.raises(error, match=message):
        Pipeline(**options)


def test_a_filter_that_forgets_to_yield_is_named():
    with pytest.raises(TypeError, match="filter <lambda> must yield events"):
        chowder.convert(PAGE, filters=[lambda events: None])


def test_a_pipeline_is_reusable_and_picklable():
    pipeline = Pipeline(drop="h1", filters=[shout], sanitize=Policy.default(), links="inline")
    for each in (pipeline, pipeline, pickle.loads(pickle.dumps(pipeline))):
        assert each.convert(PAGE, base_url="http://a.example") == (
            "LOW [AT DAWN](http://a.example/dawn)\n"
        )
    assert Text("LOW ") in pipeline.events(PAGE)


def test_threads_that_share_a_pipeline_get_what_one_thread_gets():
    documents = [soup(seed, 400) for seed in range(200)]
    for pipeline in (Pipeline(), Pipeline("html", drop="p:has(> b)", filters=[shout])):
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(pipeline, documents)) == list(map(pipeline, documents))


def test_write_takes_text_and_binary_files():
    text, binary = io.StringIO(), io.BytesIO()
    for file in (text, binary):
        chowder.write(chowder.stream("<p>é"), file)
    assert (text.getvalue(), binary.getvalue()) == ("é\n", "é\n".encode())


def test_render_refuses_what_is_not_events():
    for markup in ("<p>", io.StringIO("<p>")):
        with pytest.raises(TypeError, match="expected events, not markup"):
            chowder.render(markup)


def test_convert_keeps_nothing_of_one_call_for_the_next():
    first, second = [], []
    page = "<dialog>" + "word " * 100
    chowder.convert(page, wrap=1, on_warning=first.append)
    chowder.convert(page, wrap=1, on_warning=second.append)
    assert len(first) == len(second) == 1
    with pytest.raises(ValueError, match="wrap"):
        chowder.convert(page, wrap=True)


@pytest.mark.parametrize("spell", [str, str.upper, lambda names: [names], lambda n: iter([n])])
def test_names_are_listed_the_same_way_everywhere(spell):
    page = '<p id="a" title="b"><kbd>c</kbd> <var>d</var> <b>e</b></p>'
    assert chowder.convert(page, keep_tags=spell("kbd, var")) == "<kbd>c</kbd> <var>d</var> **e**\n"
    assert Policy(tags=spell("kbd, var")).tags == {"kbd", "var"}
    events = filters.drop_attrs(chowder.stream(page, fragment="div"), "p", spell("id, title"))
    assert next(events) == Start("p")


def test_a_visitor_does_not_bring_clutter_back():
    class Visitor:
        def visit_image(self, context, src, alt, title): ...
        def visit_emphasis(self, context, text): ...
        def visit_list_start(self, context, ordered): ...

    page = (
        "<ul class=navbar><li>Home</ul><p><i class=material-icons>search</i> Low <i>tide</i> "
        "<img src=count.gif width=1 height=1 alt=counter><img src=sea.png alt=Sea>"
    )
    assert (
        chowder.convert(page, preset="strict", visitor=Visitor()) == "Low *tide* ![Sea](sea.png)\n"
    )


@pytest.mark.parametrize("options", [{"select": "article"}, {"drop": "script"}, {"drop": "head"}])
def test_what_the_head_says_reaches_whatever_is_kept(options):
    page = r'<script src="/mathjax/tex-svg.js"></script><article>Let \(a * b\) be.</article>'
    assert chowder.convert(page, **options) == "Let $a * b$ be.\n"
