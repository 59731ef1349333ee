"""Agreement with extruct: on its samples, and on real pages."""

import json
import re
from collections import Counter

import pytest

from chowder import Metadata, convert, extract_metadata
from chowder._metadata.front_matter import front_matter
from tests.shared import pages, shared_path

BASE = "http://www.example.com/index.html"
# The rest assume no base.
BASES = {
    "microdata.7.1": "http://blog.example.com/progress-report",
    "microdata.object": "http://www.example.com/microdata/test",
}


def samples(*patterns):
    """The name, page and expected JSON of each sample."""
    folder = shared_path("data/structured-data")
    for pattern in patterns:
        for path in sorted(folder.glob(pattern)):
            page = path.with_name(re.sub(r"(\.expanded)?\.json(ld)?$", ".html", path.name))
            if page.exists():
                yield page.stem, page.read_bytes(), json.loads(path.read_bytes())


def listed(value):
    return value if isinstance(value, list) else [value]


def content(value, tidy=str):
    """A microdata value in either shape, with the values of a property in no order."""
    if isinstance(value, str):
        return tidy(value)
    if not {"type", "properties", "value"} & value.keys():
        return json.dumps(value, sort_keys=True)
    properties = {
        name: sorted(content(one, tidy) for one in listed(values))
        for name, values in value.get("properties", {}).items()
    }
    own = content(value.get("value", ""), tidy)
    return repr((listed(value.get("type", [])), value.get("id"), sorted(properties.items()), own))


def statements(nodes):
    def tidy(value):
        return " ".join(re.sub(r"_:\w+", "_:", json.dumps(value, sort_keys=True)).split())

    return Counter(
        tidy([node["@id"], name, value])
        for node in nodes
        for name in node.keys() - {"@id"}
        for value in node[name]
    )


def open_graph_pairs(found):
    pairs = set()
    for name, values in found.opengraph.items():
        for value in values:
            parts = value if isinstance(value, dict) else {"": value}
            pairs |= {(f"{name}:{part}".removesuffix(":"), text) for part, text in parts.items()}
            pairs |= {(name, parts["url"])} if "url" in parts else set()
    return pairs


def test_microdata_samples():
    cases = list(samples("w3c/*.json", "schema.org/*.json"))
    assert len(cases) == 21
    for name, page, expected in cases:
        found = extract_metadata(page, base_url=BASES.get(name)).microdata
        assert list(map(content, found)) == list(map(content, expected)), name


def test_json_ld_samples():
    cases = list(samples("*/*.jsonld"))
    assert len(cases) == 9
    for name, page, expected in cases:
        assert extract_metadata(page).json_ld == expected, name


def test_rdfa_samples():
    cases = list(samples("w3crdfa/*.json", "misc/expanded_OG*.json"))
    assert len(cases) == 13
    for name, page, expected in cases:
        assert statements(extract_metadata(page, base_url=BASE).rdfa) == statements(expected), name


def test_open_graph_samples():
    cases = list(samples("misc/opengraph*.json"))
    assert len(cases) == 2
    for name, page, [expected] in cases:
        found = {
            pair for pair in open_graph_pairs(extract_metadata(page)) if ":url" not in pair[0][3:]
        }
        assert found == set(map(tuple, expected["properties"])), name


def test_dublin_core_sample():
    [(_, page, [expected])] = samples("misc/dublincore*.json")
    assert extract_metadata(page).dublin_core == {
        entry.get("name", entry.get("rel")).lower().partition(".")[2]: [
            entry.get("content", entry.get("href"))
        ]
        for entry in expected["elements"] + expected["terms"]
    }


def test_every_way_gives_the_same():
    for name, page in list(pages().items())[::4]:
        found, into = extract_metadata(page, base_url=BASE), Metadata()
        markdown = convert(page, base_url=BASE, metadata=into, select="p", first=True)
        assert into == found, name
        whole = convert(page, base_url=BASE, front_matter=True, select="p", first=True)
        assert whole.rstrip() == (front_matter(found) + markdown).rstrip(), name


@pytest.fixture(scope="module")
def articles():
    """What chowder and extruct find on each page. A block that extruct cannot read loses it all."""
    import extruct

    syntaxes = ["json-ld", "microdata", "opengraph"]
    return [
        (
            name,
            extract_metadata(page, base_url=BASE),
            extruct.extract(page.decode(), base_url=BASE, syntaxes=syntaxes, errors="ignore"),
        )
        for name, page in pages("articles").items()
    ]


def test_all_json_ld_that_extruct_finds(articles):
    count = 0
    for name, found, peer in articles:
        for item in peer.get("json-ld", ()):
            assert item in found.json_ld, name
            count += 1
    assert count > 150


def test_all_open_graph_that_extruct_finds(articles):
    count = 0
    for name, found, peer in articles:
        expected = [pair for page in peer["opengraph"] for pair in page["properties"]]
        assert set(expected) <= open_graph_pairs(found), name
        count += len(expected)
    assert count > 1500


def is_same(found, expected):
    if not isinstance(expected, dict) or "valueName" in expected:
        # extruct puts spaces between inline elements, has no text for a `time`, and gives the
        # page's own URL for an `img` without `src`.
        same = "".join(str(found).split()) == "".join(str(expected).split())
        return same or found == expected or expected == "" or (found, expected) == ("", BASE)
    properties = {name: listed(values) for name, values in expected.get("properties", {}).items()}
    return (
        found.get("type", []) == listed(expected.get("type", []))
        and found.get("id") == expected.get("id")
        and found["properties"].keys() == properties.keys()
        and all(
            len(values) == len(properties[name]) and all(map(is_same, values, properties[name]))
            for name, values in found["properties"].items()
        )
    )


def test_all_microdata_that_extruct_finds(articles):
    count = 0
    for name, found, peer in articles:
        # In order, and maybe more: extruct misses an item with an empty `itemprop` inside another.
        items = iter(found.microdata)
        for expected in peer["microdata"]:
            assert any(is_same(item, expected) for item in items), (name, expected)
            count += 1
    assert count > 300
