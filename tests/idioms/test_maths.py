import pytest

import chowder
from chowder import Limits, Text, filters
from tests.idioms.markup import is_left_alone, normalized, parse, spell

INLINE = '<math class="tex">x^2</math>'
BLOCK = '<math class="tex" display="block">x^2</math>'
SQUARE = "<msup><mi>x</mi><mn>2</mn></msup>"
KATEX = (
    f'<span class="katex"><span class="katex-mathml"><math><semantics>{SQUARE}'
    '<annotation encoding="application/x-tex">x^2</annotation></semantics></math></span>'
    '<span class="katex-html" aria-hidden="true">x2</span></span>'
)
MATHJAX_2 = (
    '<span class="MathJax"><nobr aria-hidden="true">x2</nobr>'
    f'<span class="MJX_Assistive_MathML"><math>{SQUARE}</math></span></span>'
)
SCRIPT = '<script src="/mathjax/tex-chtml.js"></script>'


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (KATEX, INLINE),
        (f'<span class="katex-display">{KATEX}</span>', BLOCK),
        (
            f'<span class="math math-inline">{KATEX}</span>',
            f'<span class="math math-inline">{INLINE}</span>',
        ),
        ('<script type="math/tex">x^2</script>', INLINE),
        ('<script type="math/tex; mode=display">% <![CDATA[\nx^2 %]]></script>', BLOCK),
        (MATHJAX_2, INLINE),
        (
            f'<span class="MathJax_Preview">x^2</span>{MATHJAX_2}<script '
            'type="math/tex">x^2</script>',
            INLINE,
        ),
        (
            '<mjx-container class="MathJax" display="true">'
            '<mjx-math aria-hidden="true">x2</mjx-math>'
            f"<mjx-assistive-mml><math>{SQUARE}</math></mjx-assistive-mml></mjx-container>",
            BLOCK,
        ),
        (
            '<mjx-container class="MathJax"><mjx-math><mjx-msup><mjx-mi><mjx-c class="mjx-c1D465">'
            '</mjx-c></mjx-mi><mjx-script><mjx-mn><mjx-c class="mjx-c32"></mjx-c></mjx-mn>'
            "</mjx-script></mjx-msup></mjx-math></mjx-container>",
            INLINE,
        ),
        (
            '<mjx-container><svg><g data-mml-node="math"><g data-mml-node="msup">'
            '<g data-mml-node="mi"><use data-c="1D465"/></g>'
            '<g data-mml-node="mn"><use data-c="32"/></g></g></g></svg></mjx-container>',
            INLINE,
        ),
        (
            '<span class="mwe-math-element"><span style="display: none;">'
            f'<math alttext="{{\\displaystyle x^2}}">{SQUARE}</math></span>'
            '<img class="mwe-math-fallback-image-inline" src="a.svg" alt="x^2"></span>',
            INLINE,
        ),
        ('<img class="mwe-math-fallback-image-display" alt="{\\displaystyle x^2}">', BLOCK),
        ('<img class="latex" src="latex.php" alt="x^2">', INLINE),
        (r'<span class="math inline">\(x^2\)</span>', INLINE),
        (r'<div class="arithmatex">\[x^2\]</div>', f"<div>{BLOCK}</div>"),
        ('<span class="math-container">$x^2$</span>', INLINE),
        ('<math-renderer class="js-display-math">$$x^2$$</math-renderer>', BLOCK),
        ('<code class="language-math math-inline">x^2</code>', INLINE),
        ('<span data-latex="x^2"></span>', INLINE),
        (
            r'<div class="math"><span class="eqno">(3)<a href="#e">¶</a></span>\[x^2\]</div>',
            r'<div><math class="tex" display="block">x^2 \tag{3}</math></div>',
        ),
        (f'<math alttext="x squared" display="block">{SQUARE}</math>', BLOCK),
        (INLINE, INLINE),
    ],
)
def test_a_formula_comes_once(html, expected):
    assert normalized(f"a {html} b") == f"a {expected} b"


@pytest.mark.parametrize(
    ("mathml", "tex"),
    [
        ("<mfrac><mn>1</mn><mn>2</mn></mfrac>", r"\frac{1}{2}"),
        ("<mi>α</mi><mi>x</mi><mo>≤</mo><mn>3</mn><mo>%</mo>", r"\alpha x\leq3\%"),
        ("<msup><mi>e</mi><mrow><mo>−</mo><mi>x</mi></mrow></msup>", "e^{-x}"),
        (f"<msup>{SQUARE}<mn>10</mn></msup>", "{x^2}^{10}"),
        ("<msup><mi>f</mi><mo>′</mo></msup>", "f'"),
        (
            "<msqrt><mi>a</mi><mi>b</mi></msqrt><mroot><mi>x</mi><mn>3</mn></mroot>",
            r"\sqrt{ab}\sqrt[3]{x}",
        ),
        ("<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover>", r"\sum_i^n"),
        ("<munder><mi>lim</mi><mi>n</mi></munder>", r"\lim_n"),
        (
            "<mover><mi>v</mi><mo>→</mo></mover><mover><mo>=</mo><mo>?</mo></mover>",
            r"\vec{v}\overset{?}{=}",
        ),
        ("<mi>sin</mi><mo>&ApplyFunction;</mo><mi>x</mi><mi>Var</mi>", r"\sin x\mathrm{Var}"),
        ('<mi mathvariant="bold">v</mi><mi>ℝ</mi><mi>𝑥</mi>', r"\mathbf{v}\mathbb{R}x"),
        ("<mtext>if a_b </mtext>", r"\text{if a\_b }"),
        ("<mfenced><mi>a</mi><mi>b</mi></mfenced>", "(a,b)"),
        (
            '<mo>(</mo><mfrac linethickness="0"><mi>n</mi><mi>k</mi></mfrac><mo>)</mo>',
            r"\binom{n}{k}",
        ),
        (
            "<mo>[</mo><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr>"
            "<mtr><mtd><mn>3</mn></mtd></mtr></mtable><mo>]</mo>",
            r"\begin{bmatrix} 1 & 2 \\ 3 \end{bmatrix}",
        ),
        ("<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>", "{}^{14}C"),
        ("<apply><plus/><ci>a</ci><apply><sin/><ci>b</ci></apply></apply>", r"a+(\sin(b))"),
        ("<mfrac><mn>1</mn></mfrac> loose", "1loose"),
        (
            '<mi>a</mi><semantics><mi>b</mi><annotation encoding="TeX">b</annotation></semantics>',
            "ab",
        ),
    ],
)
def test_mathml(mathml, tex):
    assert normalized(f"<math>{mathml}</math>") == f'<math class="tex">{tex}</math>'


def test_deep_mathml_needs_no_recursion():
    assert normalized("<math>" + "<mrow>" * 500 + SQUARE) == INLINE


@pytest.mark.parametrize(
    "html",
    [
        '<div class="math">Homework for $5, or $6</div>',
        '<span class="math">$5 or $6$</span>',
        '<span class="katex">x2</span>',
        '<div class="mathjax"><p>Prose</p></div>',
        '<img class="math" src="a.png" alt="Children at a blackboard">',
        '<div data-math="true">Prose</div>',
        r"<p>Without a script, \(this\) and $$this$$ are text.</p>",
        rf"{SCRIPT}<p>$5 or $6, <code>\(x\)</code>, \(open</p><textarea>$$x$$</textarea>",
    ],
)
def test_a_false_match_is_left_alone(html):
    assert is_left_alone(html)


def test_prose_beside_a_formula_is_kept():
    html = f'<div class="katex">Since <math>{SQUARE}</math></div>'
    assert normalized(html) == f'<div class="katex">Since {INLINE}</div>'


def test_delimiters_count_once_a_script_would_typeset_them():
    html = SCRIPT + r"a \(x^2\)<br>b $$<br>x^2<br>$$ \$ c"
    assert normalized(html) == rf"{SCRIPT}a {INLINE}<br>b {BLOCK} \$ c"


def test_single_dollars_count_when_configured():
    script = "<script>MathJax = {tex: {inlineMath: [['$', '$']]}}</script>"
    assert normalized(f"{script}a $x^2$ b") == f"{script}a {INLINE} b"


def test_delimiters_are_found_however_text_is_cut():
    events = [*parse(SCRIPT), *map(Text, r"\(x^2\) \(x^2\)")]
    assert spell(filters.normalize(events)) == f"{SCRIPT}{INLINE} {INLINE}"


def test_a_formula_past_the_window_stays_mathml():
    html = f"<math>{SQUARE * 10}</math>" * 2
    warnings = []
    assert normalized(html, limits=Limits(window=20), on_warning=warnings.append) == html
    assert [warning.split(":")[0] for warning in warnings] == ["window"]


def stack(kind, *layers):
    """KaTeX's drawing of boxes above each other, from the bottom up, each at its height."""
    boxes = "".join(
        f'<span style="top:-{top}em"><span class=pstrut style="height:3em"></span>{inner}</span>'
        for top, inner in layers
    )
    return (
        f'<span class="{kind}"><span class=vlist-t><span class=vlist>{boxes}</span></span></span>'
    )


@pytest.mark.parametrize(
    ("drawing", "tex"),
    [
        (stack("mfrac", (2, 4), (3, "<span class=frac-line></span>"), (4, 3)), r"\frac{3}{4}"),
        ("x" + stack("msupsub", (2, "i"), (4, 2)), "x_{i}^{2}"),
        ("f" + stack("msupsub", (4, "′")), "f'"),
        (stack("katex-accent", (3, "x"), (3, "^")), r"\hat{x}"),
        (stack("op-limits", (2, "i"), (3, "∑"), (4, "n")), r"\sum_{i}^{n}"),
        ("<span class=mathbb>R</span><span>\ue020</span>=1", r"\mathbb{R}\not=1"),
    ],
)
def test_katex_without_mathml(drawing, tex):
    html = f"<span class=katex><span class=katex-html>{drawing}</span></span>"
    assert chowder.convert(html) == f"${tex}$\n"
