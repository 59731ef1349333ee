"""What the examples of notes must keep doing under other options."""

import re
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

import chowder
from tests.writers.markdown.reading import render

PAGES = sorted(Path(__file__).with_name("notes").glob("*.html"))


def words(text):
    return set(re.findall(r"[A-Z][a-z]+", text))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_an_address_a_policy_or_a_missing_side_loses_nothing(path):
    page, expected = path.read_bytes(), path.with_suffix(".md").read_text("utf-8")
    options = {"base_url": "https://example.com/a", "sanitize": chowder.Policy.default()}
    footnotes = re.compile(r"\[\^.*?\]:?")
    assert footnotes.findall(chowder.convert(page, **options)) == footnotes.findall(expected)
    assert words(chowder.convert(page, "text")) == words(expected)

    def without(role):
        filters = [lambda events: chowder.filters.drop(events, f"[role={role}]")]
        return LexborHTMLParser(render(chowder.convert(page, filters=filters))).body.text()

    assert words(without("doc-noteref")) == words(expected)
    assert "[^" not in without("doc-footnote")


def test_a_note_in_a_paragraph_past_the_window_stays_in_its_sentence():
    note = '<span class="ltx_note"><sup class="ltx_note_mark">1</sup>Outward.</span>'
    output = chowder.convert(f"<p>Ebb{note}{' <b>a</b>' * 99}", limits=chowder.Limits(window=50))
    assert output.startswith("Ebb (Outward.) **a**")
