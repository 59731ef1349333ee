"""Compare with TagSoup itself."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from tests.shared import pages
from tests.tagsoup.running import both_outputs, tagsoup
from tests.tagsoup.soup import FLAGS, random_flags, soup


def with_script_bug(output):
    """In raw text, the jar deletes white space from each `</` to the next `>`."""

    def squeeze(script):
        return re.sub(
            r"&lt;/.*?&gt;", lambda tag: re.sub(r"[ \t\n]", "", tag[0]), script[0], flags=re.S
        )

    return re.sub(r"<script[ >].*?</script>", squeeze, output, flags=re.S)


def test_articles(tmp_path):
    outputs = both_outputs(pages("articles").values(), ["--output-encoding=utf-8"], tmp_path)
    different = [(ours, theirs) for ours, theirs in outputs if ours != theirs]
    assert len(outputs) - len(different) >= 170
    for ours, theirs in different:
        is_explained = with_script_bug(ours) == theirs
        assert is_explained
    for ours, _ in outputs:
        ElementTree.fromstring(ours)


def compare(documents, flags, folder):
    outputs = both_outputs([document.encode() for document in documents], flags, folder)
    for document, (ours, theirs) in zip(documents, outputs, strict=True):
        assert ours == theirs, (flags, document)


@pytest.mark.parametrize("seed", range(6))
def test_generated_soup(seed, tmp_path):
    random = Random(seed)
    flags = random_flags(random, always=FLAGS[seed::6])
    compare([soup(random, flags) for _ in range(150)], flags, tmp_path)


def test_generated_misnesting(tmp_path):
    """So few names that restarts, unclosables and repeated bodies meet often."""
    random = Random(0)
    names = "b i del ins button table form td p div body head foo a li br object".split()
    tokens = [form.format(name) for name in names for form in ("<{}>", "<{}>", "</{}>", "<{}/>")]
    tokens += ["x", " ", "</>", "</b>", "</del>"] * 2
    compare(["".join(random.choices(tokens, k=80)) for _ in range(500)], [], tmp_path)


def test_generated_pyx(tmp_path):
    random = Random(0)
    documents = []
    for _ in range(100):
        lines = tagsoup(soup(random), "--pyx").split("\n")
        # The jar misreads backslashes and instructions.
        kept = [line for line in lines if "\\" not in line and not line.startswith("?")]
        unbalanced = [line for line in kept if not line.startswith(")") or random.random() < 0.6]
        documents.append("\n".join(unbalanced) + ")html\n")
    compare(documents, ["--pyxin"], tmp_path)
