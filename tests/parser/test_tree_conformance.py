"""The tree construction cases of html5lib-tests, and lexbor's tree of real pages."""

import re

import pytest

import chowder
from tests.shared import pages, shared_path
from tests.trees import dump, lexbor_dump

# These expect comments, as they predate processing instructions. They follow lexbor.
BEFORE_INSTRUCTIONS = {
    '<?import namespace="foo" implementation="#bar">',
    "<?",
    "<?COMMENT?>",
    "<?COM--MENT?>",
}
SECTION = re.compile(
    r"^#(errors|new-errors|document-fragment|script-on|script-off|document)\n", re.MULTILINE
)


@pytest.fixture(scope="module")
def cases():
    found = []
    for path in sorted(shared_path("data/html5lib-tests/tree-construction").glob("*.dat")):
        for block in ("\n" + path.read_bytes().decode()).split("\n#data\n")[1:]:
            data, *sections = SECTION.split(block)
            case = dict(zip(sections[::2], sections[1::2], strict=True))
            found.append({**case, "data": data.removesuffix("\n")})
    assert len(found) == 1792
    return found


def each_run(cases):
    for case in cases:
        modes = (
            [True] if "script-on" in case else [False] if "script-off" in case else [False, True]
        )
        for scripting in modes:
            fragment = case.get("document-fragment", "").strip() or None
            yield case, {"fragment": fragment, "scripting": scripting}


@pytest.mark.parametrize("chunked", [False, True])
def test_tree_construction_cases(cases, chunked):
    failures = []
    for case, options in each_run(cases):
        data = case["data"]
        source = [bytes([byte]) for byte in data.encode()] if chunked else data
        events = chowder.stream(source, encoding="utf-8", **options)
        if data in BEFORE_INSTRUCTIONS:
            got, expected = dump(events, lexbor=True), lexbor_dump(data)
        else:
            got, expected = dump(events), case["document"].rstrip("\n")
        if got != expected:
            failures.append((data, options, got, expected))
    assert failures == []


def test_real_pages_give_lexbors_tree():
    assert len(pages()) == 187
    different = [
        name
        for name, page in pages().items()
        if dump(chowder.stream(page), lexbor=True) != lexbor_dump(page)
    ]
    assert different == []
