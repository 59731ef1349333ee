"""Whatever a table is made of, and however it is misused, no word is lost."""

import random
import re
from itertools import count

import pytest

import chowder

TAGS = {
    "table": ["table", "table", "div role=table", "ul role=grid", "div style=display:table"],
    "group": ["tbody", "thead", "tfoot", "div role=rowgroup", "div", "a href=/g", "caption"],
    "row": ["tr", "tr", "div role=row", "a role=row href=/r", "li style=display:table-row"],
    "cell": [
        *["td", "td", "th", "td colspan=2", "th rowspan=2", "span role=cell", "p"],
        *["h3 role=columnheader", "div class=note role=gridcell", "b style=display:table-cell"],
    ],
}
FILLINGS = [
    *["{}", "{}", "{}", "<b>{}</b>", "<p>{}<p>{}", "<pre>{}\n  {}</pre>", "<ul><li>{}</ul>"],
    *["", "&nbsp;", "$", ")", "%", "5", "•", "(a)", "<i class='fa fa-check'></i>", "<!-- c -->\n"],
    *["<img src=/i alt=pic>", "{}</i> {}", "<input type=checkbox checked>"],
]


def page(seed):
    chance, numbers = random.Random(seed), count()

    def element(kind, make, most):
        tag = TAGS[kind][chance.randrange(2 if is_plain else len(TAGS[kind]))]
        tag = chance.choice(TAGS[kind][:5]) if is_plain and kind == "cell" else tag
        content = " ".join(make() for _ in range(chance.randint(1, most)))
        return f"<{tag}>{content}</{tag.split()[0]}>"

    def table(depth):
        def filling():
            if depth and chance.random() < 0.04:
                return table(depth - 1)
            return re.sub("{}", lambda _: f"w{next(numbers)}x", chance.choice(FILLINGS))

        def row():
            return element("row", lambda: element("cell", filling, 1), 5)

        return element("table", lambda: element("group", row, 4), 2)

    is_plain = seed % 2
    return table(2)


def words(text):
    return set(re.findall(r"w\d+x", text))


@pytest.mark.parametrize("limits", [chowder.Limits(), chowder.Limits(window=24)], ids=["", "small"])
@pytest.mark.parametrize("to", ["markdown", "djot", "text"])
def test_no_word_is_lost_however_the_page_arrives(to, limits, seeds=range(120)):
    pipeline = chowder.Pipeline(to, limits=limits)
    filtered = chowder.Pipeline(to, limits=limits, filters=[lambda events: events])
    for seed in seeds:
        html = page(seed)
        output = pipeline(html)
        assert words(output) == words(html), seed
        assert pipeline(html[at : at + 11] for at in range(0, len(html), 11)) == output, seed
        assert filtered(html) == output, seed


def test_every_row_is_as_wide_as_its_header(seeds=range(200)):
    for seed in seeds:
        for table in chowder.tables(page(seed)):
            assert {len(row) for row in table.rows} <= {len(table.header)}, seed
