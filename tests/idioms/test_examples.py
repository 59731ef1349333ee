"""Each `NAME.html` here converts to `NAME.md`, however it arrives and whatever follows."""

from pathlib import Path

import pytest

import chowder

FOLDER = Path(__file__).parent
PAGES = sorted(FOLDER.rglob("*.html"))


def identity(events):
    yield from events


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_example(path):
    page, expected = path.read_bytes(), path.with_suffix(".md").read_text("utf-8")
    assert chowder.convert(page) == expected
    assert chowder.convert(page[at : at + 7] for at in range(0, len(page), 7)) == expected
    assert chowder.convert(page, filters=[identity], drop="no-such") == expected
