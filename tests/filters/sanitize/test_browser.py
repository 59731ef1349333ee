"""Headless Chromium, on pages served on loopback, has the last word on scripts and on layout."""

import random

import chowder
from chowder.filters import Policy, sanitize
from tests.browser import in_browser
from tests.filters.sanitize.markup import ORDINARY, PAYLOADS, PERMISSIVE, RUN, TABLES, soup, to_html

DID_IT_RUN = """async function job(page, state) {
  await pause();
  await pause();
  // Act as a reader would, but stay on the page: only a script URL is let through.
  page.addEventListener("click", event => {
    const link = event.target.closest("a");
    const address = link ? (link.href.animVal ?? link.href) : "";
    if (URL.parse(address)?.protocol != "javascript:") event.preventDefault();
  });
  for (const element of page.document.querySelectorAll("*"))
    element.dispatchEvent(new page.MouseEvent("click", {bubbles: true, cancelable: true}));
  await pause();
  return state.ran;
}"""

WHERE_THINGS_ARE = """async function job(page) {
  const boxes = [];
  const range = page.document.createRange();
  const add = (what, box) => boxes.push([what, box.x, box.y, box.width, box.height].join());
  const walker = page.document.createTreeWalker(page.document, 5);
  for (let node; node = walker.nextNode();) {
    if (node.nodeType == 1) {
      const box = node.getBoundingClientRect();
      if (box.width && box.height) add(node.nodeName, box);
    } else for (const word of node.data.matchAll(/\\S+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      add(word[0], range.getBoundingClientRect());
    }
  }
  return boxes;
}"""


# Inert as chowder parses them, and live in a browser once written out again.
MUTATING = [
    f"<math><mtext><table><mglyph><style><img src=x onerror={RUN}>",
    f"<noscript><style></noscript><img src=x onerror={RUN}></style></noscript>",
    f"<noscript><!--</noscript><img src=x onerror={RUN}>--></noscript>",
    f"<form><math><mtext></form><form><mglyph><style></math><img src=x onerror={RUN}>",
]


def test_sanitized_pages_run_no_script_and_the_same_pages_unsanitized_do(tmp_path):
    generator = random.Random(8)
    live = [*PAYLOADS, *MUTATING]
    sources = live + [soup(generator) + generator.choice(live) for _ in range(40)]
    versions = [[to_html(chowder.stream(source)) for source in sources]]
    for policy in (Policy.default(), PERMISSIVE):
        versions.append([to_html(sanitize(chowder.stream(source), policy)) for source in sources])
    samples = [sample for version in versions for sample in version]
    ran = in_browser(DID_IT_RUN, samples, tmp_path)
    assert [sample for sample, it_ran in zip(live, ran, strict=False) if not it_ran] == []
    assert sum(ran[len(live) : len(sources)]) >= 20
    assert [samples[i] for i in range(len(sources), len(samples)) if ran[i]] == []


LAYOUTS = [
    *["<div hidden>", "<div style=display:inline>", "<p style=white-space:pre>", "<dialog open>"],
    *["<div style=float:left>", "<table align=right>", "<details>", "<summary>", "<fieldset>"],
    *["<legend>", "<q>", "<center>", "<marquee scrollamount=0>", "<textarea></textarea>"],
    *["<svg width=9 height=9></svg>", "<!--c-->", "<style></style>", "<span style=padding:4px>"],
]


def generated_layout(generator):
    names = [name for name in ORDINARY + TABLES if name not in ("video", "img")]
    parts = [
        *[f"<{name}>" for name in names],
        *[f"</{name}>" for name in names],
        *LAYOUTS,
        *["kelp", " tide", "a b ", " ", "\n", "&nbsp;"] * 12,
    ]
    markup = "".join(generator.choices(parts, k=generator.randrange(30)))
    return generator.choice(["", "<!DOCTYPE html>"]) + markup


def layout_differences(sources, folder):
    pairs = [[to_html(chowder.stream(s), pretty=each) for each in (False, True)] for s in sources]
    boxes = in_browser(WHERE_THINGS_ARE, [page for pair in pairs for page in pair], folder)
    assert sum(map(len, boxes)) > 4 * len(boxes)
    return [pair for i, pair in enumerate(pairs) if boxes[2 * i] != boxes[2 * i + 1]]


def test_pretty_moves_no_word_and_no_box(tmp_path):
    generator = random.Random(9)
    assert layout_differences([generated_layout(generator) for _ in range(80)], tmp_path) == []


INNER_TEXT = "async function job(page) { return page.document.body.innerText; }"


def test_plain_text_has_the_words_of_inner_text(tmp_path):
    generator = random.Random(10)
    names = "a b blockquote br dd div dl dt form h1 hr p pre section span table td tr".split()
    parts = [
        *[f"<{name}>" for name in names],
        *[f"</{name}>" for name in names],
        *["<style>a{}</style>", "<template>b</template>", "<!--c-->"],
        *["kelp", " tide", "a b ", " ", "\n"] * 6,
    ]
    sources = ["<body>" + "".join(generator.choices(parts, k=40)) for _ in range(60)]
    for source, seen in zip(sources, in_browser(INNER_TEXT, sources, tmp_path), strict=True):
        assert chowder.render(chowder.stream(source), "text").split() == seen.split(), source
