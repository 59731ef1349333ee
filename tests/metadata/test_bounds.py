import copy
import json
import pickle
import random

import pytest

from chowder import End, Start, Text, extract_metadata
from chowder._metadata import read_metadata
from tests.metadata.shapes import SHAPES

SIZE = 100_000


@pytest.mark.parametrize("shape", SHAPES)
def test_output_is_bounded(shape):
    page = SHAPES[shape](SIZE)
    warnings = []
    found = extract_metadata(page, on_warning=warnings.append)
    assert len(json.dumps(found.to_dict())) < 10 * len(page) + 3_000_000
    assert len(warnings) == len(set(warnings))
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ("itemref-chain", "nested more than 32"),
        ("itemref-fan-out", "repeats are left out"),
        ("nested-headings", "too much text"),
        ("long-base", "<base>"),
        ("long-prefix", "RDFa"),
        ("json-deep", "nested more than 100"),
    ],
)
def test_what_is_left_out_is_a_warning(shape, words):
    warnings = []
    extract_metadata(SHAPES[shape](SIZE), on_warning=warnings.append)
    assert any(warning.startswith("metadata: ") and words in warning for warning in warnings)


def test_no_item_is_lost_however_deep():
    depth = 3000
    events = []
    for level in range(depth):
        events += [Start("div", {"itemscope": "", "itemprop": "child"})]
        events += [Start("b", {"itemprop": "n"}), Text(f"<{level}>"), End("b")]
    found = copy.deepcopy(read_metadata(events + [End("div")] * depth))
    text = json.dumps(found.microdata, indent=1)
    assert text.count("<") == depth
    assert all(f"<{level}>" in text for level in range(0, depth, 37))


def test_any_mix_of_attributes_gives_json():
    generator = random.Random(2)
    tags = "a b div h1 h2 img meta link time title script template html body head svg table".split()
    names = (
        "itemscope itemprop itemref itemid itemtype id property typeof vocab prefix about resource "
        "rel rev href src content name datatype datetime type xmlns:a srcset width"
    ).split()
    values = [
        "",
        " ",
        "a",
        "a b",
        "a:",
        ":",
        "[a:b]",
        "_:",
        "#",
        "og:image",
        "a: b:",
        "author",
        "²",
    ]
    values += ["application/ld+json", "schema:Article", "schema:author", "http://[", "mainEntity"]
    for _ in range(400):
        page = "".join(
            f"<{generator.choice(tags)} "
            + " ".join(
                f"{name}='{generator.choice(values)}'" for name in generator.sample(names, 5)
            )
            + generator.choice([">", ">text", f"></{generator.choice(tags)}>"])
            for _ in range(12)
        )
        found = extract_metadata(page, base_url="http://h/").to_dict()
        assert json.loads(json.dumps(found, allow_nan=False)) == found
