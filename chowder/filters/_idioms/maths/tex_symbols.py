"""How TeX spells characters, accents and alphabets."""


def _commands(table: str) -> dict[str, str]:
    """From entries such as `αalpha`."""
    return {entry[0]: "\\" + entry[1:] for entry in table.split()}


SYMBOLS = _commands(
    """
    αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa
    λlambda μmu µmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi
    ψpsi ωomega ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega
    ±pm ∓mp ×times ÷div ⋅cdot ·cdot ∘circ ∙bullet •bullet ⋆star ⊕oplus ⊖ominus ⊗otimes ⊙odot ∩cap
    ∪cup ∧wedge ∨vee ∖setminus †dagger ‡ddagger ⊓sqcap ⊔sqcup
    ≤leq ≥geq ⩽leqslant ⩾geqslant ≠neq ≈approx ≡equiv ∼sim ≃simeq ≅cong ∝propto ≪ll ≫gg ≺prec ≻succ
    ⪯preceq ⪰succeq ≲lesssim ≳gtrsim ≐doteq ≜triangleq ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq
    ⊇supseteq ⊊subsetneq ⊥perp ∥parallel ∣mid ∤nmid ⊢vdash ⊣dashv ⊨models ⊤top
    →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ↦mapsto ↑uparrow
    ↓downarrow ⟶longrightarrow ⟵longleftarrow ⟹Longrightarrow ⟸Longleftarrow ⟺Longleftrightarrow
    ↪hookrightarrow ⇌rightleftharpoons ↗nearrow ↘searrow
    ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge ⨁bigoplus
    ⨂bigotimes ∞infty ∂partial ∇nabla ∀forall ∃exists ∄nexists ¬neg ∅emptyset ℵaleph ℏhbar ℓell
    ℘wp ℜRe ℑIm ∠angle △triangle □square ∴therefore ∵because √surd …ldots ⋯cdots ⋮vdots ⋱ddots
    ⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖| {{ }} ## $$ %% && __
    \\backslash
    """
) | {
    "−": "-",
    "∗": "*",
    "∕": "/",
    "⁄": "/",
    "∶": ":",
    "≔": ":=",
    "′": "'",
    "″": "''",
    "‴": "'''",
    "°": "{}^\\circ",
    "^": "\\hat{}",
    "~": "\\sim",
    "\xa0": "~",
    "\u2009": "\\,",
    "ⅆ": "d",
    "ⅇ": "e",
    "ⅈ": "i",
    "ℎ": "h",
    # Function application, and invisible times, comma and plus.
    **dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", ""),
}
IN_TEXT = {
    **{character: "\\" + character for character in "{}#$%&_"},
    "\\": "\\textbackslash{}",
    "^": "\\textasciicircum{}",
    "~": "\\textasciitilde{}",
    "\xa0": " ",
}
FUNCTIONS = frozenset(
    """
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf
    limsup ln log max min Pr sec sin sinh sup tan tanh
    """.split()
)
# What is under or over these is written as a subscript or superscript.
TAKE_LIMITS = frozenset(
    "\\" + name
    for name in """
    sum prod coprod int iint iiint oint bigcup bigcap bigvee bigwedge bigoplus bigotimes det gcd inf
    lim liminf limsup max min Pr sup
    """.split()
)
ACCENTS_OVER = _commands(
    """
    ^hat ˆhat \u0302hat ~tilde ˜tilde \u0303tilde ¯overline ‾overline ―overline _overline ˉbar
    \u0304bar \u0305overline →vec \u20d7vec ˙dot .dot \u0307dot ¨ddot \u0308ddot ˇcheck ˘breve
    ´acute `grave ⏞overbrace ︷overbrace
    """
)
ACCENTS_UNDER = _commands(
    "_underline ¯underline ‾underline ―underline \u0332underline ⏟underbrace ︸underbrace"
)
# Values of `mathvariant`. They are also words in the names of Unicode's mathematical letters.
ALPHABETS = {
    "double-struck": "\\mathbb",
    "fraktur": "\\mathfrak",
    "black-letter": "\\mathfrak",
    "script": "\\mathcal",
    "monospace": "\\mathtt",
    "sans-serif": "\\mathsf",
    "bold-italic": "\\boldsymbol",
    "bold italic": "\\boldsymbol",
    "bold": "\\mathbf",
}
MATRICES = {
    ("(", ")"): "pmatrix",
    ("[", "]"): "bmatrix",
    ("\\{", "\\}"): "Bmatrix",
    ("|", "|"): "vmatrix",
    ("\\|", "\\|"): "Vmatrix",
    ("\\{", ""): "cases",
}
ENCLOSURES = {
    "box": "\\boxed",
    "roundedbox": "\\boxed",
    "top": "\\overline",
    "bottom": "\\underline",
    "radical": "\\sqrt",
    "updiagonalstrike": "\\cancel",
    "downdiagonalstrike": "\\bcancel",
}
# Operators of Content MathML that stand between their operands.
INFIX = {
    "plus": "+",
    "minus": "-",
    "times": "\\cdot",
    "eq": "=",
    "neq": "\\neq",
    "lt": "<",
    "gt": ">",
    "leq": "\\leq",
    "geq": "\\geq",
    "approx": "\\approx",
    "in": "\\in",
    "and": "\\wedge",
    "or": "\\vee",
    "divide": "/",
    "power": "^",
}
