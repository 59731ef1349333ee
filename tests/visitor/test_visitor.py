"""The visitor: what it is asked, in which order, and what is held meanwhile."""

import inspect
import itertools
import pickle
import re
from types import SimpleNamespace as Visitor

import html_to_markdown
import pytest

import chowder
from chowder import End, LimitError, Limits, Raw, Start, Text, VisitorError, filters
from chowder._visitor.callbacks import _AT_END, _AT_START, _GENERAL

CALLBACKS = [*_GENERAL, *_AT_START, *_AT_END]


def calls_to(name, markup, **options):
    calls = []
    visitor = Visitor(**{name: lambda ctx, *arguments: calls.append(arguments)})
    chowder.convert(markup, visitor=visitor, **options)
    return calls


def test_the_order_of_the_general_callbacks():
    seen = []

    class Recorder:
        def visit_element_start(self, ctx):
            seen.append(f"start {ctx.tag_name}")

        def visit_text(self, ctx, text):
            seen.append(text)

        def visit_element_end(self, ctx, output):
            seen.append(f"end {ctx.tag_name} {output}")

    assert chowder.convert("<div><p>text</p></div>", visitor=Recorder()) == "text\n"
    assert seen == ["start div", "start p", "text", "end p text", "end div text"]


ARGUMENTS = [
    ("text", "<title>t</title><p>a*  &amp;\nb</p> <pre> c\n</pre>", [("a* & b",), (" c\n",)]),
    (
        "link",
        "<a href=/x title=T>a <i>b*</i></a><a name=n>c</a><a href=y><h2>d</h2><p>e</p></a>",
        [("/x", r"a *b\**", "T"), ("y", "d e", None)],
    ),
    ("image", "<img src=s alt=* title=T><img src=t>", [("s", "*", "T"), ("t", "", None)]),
    ("heading", "<h2 id=i>1. <b>B</b></h2><h6></h6>", [(2, "1. **B**", "i"), (6, "", None)]),
    (
        "code_block",
        "<pre class=lang-py>a *\n b</pre><pre>c</pre>",
        [("py", "a *\n b"), (None, "c")],
    ),
    ("code_inline", "<code>a*</code><pre><code>b</code></pre>", [("a*",)]),
    ("list_start", "<ol><li><ul><li>a</ul></ol>", [(True,), (False,)]),
    (
        "list_item",
        "<ol start=3><li>a<ul><li>b</ul><li value=9>c<li></ol>",
        [(False, "-", "b"), (True, "3.", "a\n   - b"), (True, "9.", "c"), (True, "10.", "")],
    ),
    ("list_end", "<ol><li>a<li>b</ol>", [(True, "1. a\n2. b")]),
    ("table_start", "<table><tr><td>a</table>", [()]),
    (
        "table_row",
        "<table><tr><th>a|<th><b>b</b><tr><th>c<br>d<td><p>e<p>f<tr><td><td>- g</table>",
        [([r"a\|", "**b**"], True), (["c<br>d", "e<br>f"], False), (["", "- g"], False)],
    ),
    ("blockquote", "<blockquote>a<blockquote>b", [("b", 1), ("a\n\n> b", 0)]),
    ("strong", "<b> a </b><strong>b</strong>", [("a",), ("b",)]),
    ("emphasis", "<i>a</i> <em>b</em>", [("a",), ("b",)]),
    ("strikethrough", "<s>a</s> <del>b</del>", [("a",), ("b",)]),
    ("underline", "<u>a</u> <ins>b</ins>", [("a",), ("b",)]),
    ("subscript", "a<sub>b</sub>", [("b",)]),
    ("superscript", "a<sup>b</sup>", [("b",)]),
    ("mark", "<mark>a</mark>", [("a",)]),
    ("line_break", "a<br>b", [()]),
    ("horizontal_rule", "a<hr>b", [()]),
    ("custom_element", "<x-y a=b>c<b>d</b></x-y>", [("x-y", '<x-y a="b">c<b>d</b></x-y>')]),
    ("definition_list_start", "<dl><dt>a<dd>b</dl>", [()]),
    ("definition_term", "<dl><dt>a<dd>b</dl>", [("a",)]),
    ("definition_description", "<dl><dt>a<dd>b</dl>", [("b",)]),
    ("form", "<form action=/go><input></form>", [("/go", None)]),
    (
        "input",
        "<input name=n><input type=radio value=v>",
        [("text", "n", None), ("radio", None, "v")],
    ),
    ("button", "<button>Go</button>", [("Go",)]),
    ("audio", "<audio src=a.ogg></audio><audio></audio>", [("a.ogg",), (None,)]),
    ("video", "<video><source src=v.mp4></video>", [("v.mp4",)]),
    ("iframe", "<iframe src=/f></iframe>", [("/f",)]),
    ("details", "<details open>a</details><details>b</details>", [(True,), (False,)]),
    ("summary", "<details><summary>a</summary>b</details>", [("a",)]),
    ("figure_start", "<figure>a</figure>", [()]),
    ("figcaption", "<figure><figcaption>a</figcaption></figure>", [("a",)]),
    ("figure_end", "<figure><img src=a></figure>", [("![](a)",)]),
]


@pytest.mark.parametrize(("name", "markup", "expected"), ARGUMENTS)
def test_arguments(name, markup, expected):
    assert calls_to(f"visit_{name}", markup) == expected


@pytest.mark.parametrize(
    ("name", "markup"),
    [
        ("visit_table_end", "<table><tr><th>a<th>b<tr><td>c<td>d</table>"),
        ("visit_definition_list_end", "<dl><dt>a<dd>b</dl>"),
    ],
)
def test_output_is_what_would_be_written(name, markup):
    assert calls_to(name, markup) == [(chowder.convert(markup).rstrip("\n"),)]


def test_the_names_and_arguments_are_html_to_markdowns():
    with open(
        inspect.getfile(html_to_markdown).replace("__init__.py", "_html_to_markdown.pyi")
    ) as stub:
        theirs = {
            name: re.findall(r"\b_(\w+):", parameters)
            for name, parameters in re.findall(r"def (visit_\w+)\((.*?)\)", stub.read())
        }
    assert theirs.keys() == set(CALLBACKS)
    for name, parameters in theirs.items():
        assert f"`{name}({', '.join(parameters)})`" in chowder.filters.visit.__doc__
    for name, _, calls in ARGUMENTS:
        assert len(calls[0]) + 1 == len(theirs[f"visit_{name}"])


@pytest.mark.parametrize(
    ("to", "options", "expected"),
    [
        ("markdown", {"emphasis": "_", "links": "reference", "wrap": 20}, "_a_ [b](/c) &"),
        ("djot", {}, "_a_ [b](/c) &"),
        ("text", {}, "a b &"),
        ("html", {"pretty": True}, '<i>a</i> <a href="/c">b</a> &amp;'),
    ],
)
def test_arguments_are_in_the_output_format(to, options, expected):
    markup = "<h1><i>a</i> <a href=/c onclick=x>b</a> &amp;<script>x</script></h1>"
    assert calls_to("visit_heading", markup, to=to, **options) == [(1, expected, None)]


def test_the_context():
    seen = []
    visitor = Visitor(visit_element_start=seen.append, visit_text=lambda c, t: seen.append(c))
    chowder.convert("<div>\n<p>a<b class=c>d</b></p> <x-y></x-y></div>e", visitor=visitor)
    assert all(isinstance(ctx, filters.VisitContext) for ctx in seen)
    assert [
        (c.tag_name, c.node_type, c.depth, c.parent_tag, c.index_in_parent, c.is_inline)
        for c in seen
    ] == [
        ("div", "div", 0, None, 0, False),
        ("p", "paragraph", 1, "div", 0, False),
        ("", "text", 2, "p", 0, True),
        ("b", "strong", 2, "p", 1, True),
        ("", "text", 3, "b", 0, True),
        ("x-y", "custom", 1, "div", 1, True),
        ("", "text", 0, None, 1, True),
    ]
    assert seen[3].attributes == seen[3].attributes() == {"class": "c"}


def test_text_in_pieces_is_one_node():
    seen = []
    events = [Start("p"), Text("a"), Text(" "), Text("b"), Start("br"), End("br"), End("p")]
    for text in ({}, {"visit_text": lambda ctx, text: seen.append(text)}):
        visitor = Visitor(visit_line_break=lambda ctx: seen.append(ctx.index_in_parent), **text)
        assert list(filters.visit(events, visitor)) == events
    assert seen == [1, "a b", 1]


def test_an_answer_at_the_start_ends_the_callbacks_for_that_element():
    seen = []
    visitor = Visitor(
        visit_element_start=lambda ctx: "skip" if ctx.tag_name == "p" else None,
        visit_text=lambda ctx, text: seen.append(text),
        visit_element_end=lambda ctx: seen.append(ctx.tag_name),
    )
    assert chowder.convert("<div><p>a<b>b</b></p>c</div>", visitor=visitor) == "c\n"
    assert seen == ["c", "div"]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"error": "no links"}, "^no links$"),
        ({"type": "error", "output": "no links"}, "^no links$"),
        ("Skip", "visit_link returned 'Skip'; it must return"),
        ({"custom": None}, "must return"),
        ({"custom": "a", "skip": True}, "must return"),
        (["skip"], "must return"),
        (False, "must return"),
    ],
)
def test_errors(answer, said):
    with pytest.raises(VisitorError, match=said):
        chowder.convert("<a href=x>a</a>", visitor=Visitor(visit_link=lambda *_: answer))


def test_an_end_without_output_cannot_change_the_element():
    with pytest.raises(VisitorError, match=r"define visit_element_end\(ctx, output\)"):
        chowder.convert("<p>a", visitor=Visitor(visit_element_end=lambda ctx: "skip"))


class Unlinker:
    def visit_link(self, ctx, href, text, title):
        return {"custom": text}


@pytest.mark.parametrize(
    ("arguments", "error", "said"),
    [
        ({"visitor": Unlinker}, TypeError, r"write Unlinker\(\)"),
        ({"visitor": lambda ctx: None}, TypeError, "not a function"),
        ({"visitor": {"visit_text": print}}, TypeError, "not a dict"),
        ({"visitor": Visitor(visit_text="skip")}, TypeError, "visit_text must be a method"),
        ({"to": "md"}, ValueError, "unknown format"),
        ({"writer_options": {"bullet": "x"}}, ValueError, "bullet"),
        ({"policy": True}, TypeError, "Policy"),
    ],
)
def test_arguments_are_checked_at_the_call(arguments, error, said):
    with pytest.raises(error, match=said):
        filters.visit([], **{"visitor": Unlinker(), **arguments})


def test_a_misspelt_callback_is_pointed_out():
    with pytest.warns(UserWarning, match="visit_lnk is not a callback.*did you mean visit_link"):
        filters.visit([], Visitor(visit_lnk=print))


def test_a_pipeline_with_a_visitor_can_be_pickled():
    pipeline = pickle.loads(pickle.dumps(chowder.Pipeline(visitor=Unlinker())))
    assert pipeline.convert("<a href=x>a</a>") == "a\n"


def test_no_callbacks_add_no_stage():
    events = chowder.stream("<p>a")
    assert filters.visit(events, object()) is events


@pytest.mark.parametrize(
    ("names", "delay"),
    [("visit_element_start visit_image visit_table_start visit_list_end", 0), ("visit_link", 2)],
)
def test_only_what_a_callback_needs_is_held(names, delay):
    events = [Start("div"), *[Start("a", {"href": "/"}), Text("a"), End("a")] * 9, End("div")]
    callbacks = dict.fromkeys(names.split(), lambda *_: None)
    source = iter(events)
    visited = filters.visit(source, Visitor(visit_element_end=lambda ctx: None, **callbacks))
    unread = [source.__length_hint__() for _ in visited]
    assert max(len(events) - left - given for given, left in enumerate(unread, 1)) == delay


def test_the_size_limit_is_for_each_held_element():
    limits = Limits(size=1000)
    link = [Start("a", {"href": "/"}), Text("a" * 100), End("a")]
    assert list(filters.visit(link * 100, Unlinker(), limits=limits)) == [Raw("a" * 100)] * 100
    endless = itertools.chain(link[:1], itertools.repeat(link[1]))
    with pytest.raises(LimitError, match="a <a> held for a visitor's callback is over the size"):
        list(filters.visit(endless, Unlinker(), limits=limits))


def test_endless_text_is_visited_in_pieces():
    visitor = Visitor(visit_text=lambda ctx, text: {"custom": str(len(text))})
    events = filters.visit(
        itertools.repeat(Text("a" * 60)), visitor, limits=Limits(window_bytes=99)
    )
    assert next(events) == Raw("120")


def test_nothing_recurses_on_depth():
    events = [Start("div")] * 30_000 + [Text("a")] + [End("div")] * 30_000
    depths = []
    visitor = Visitor(visit_text=lambda ctx, text: depths.append(ctx.depth))
    assert list(filters.visit(events, visitor)) == events
    assert depths == [30_000]


def test_unclosed_tags_do_not_give_each_callback_the_whole_page():
    class Counter:
        size = 0

        def visit_strong(self, ctx, text):
            self.size += len(text)

    counter, warnings = Counter(), []
    output = chowder.convert("<b>word " * 5000, visitor=counter, on_warning=warnings.append)
    assert output.count("word") == 5000
    assert len(output) < counter.size < 100 * len(output)
    assert any(warning.startswith("visitor: ") for warning in warnings)
