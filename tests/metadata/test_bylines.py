"""The title, author and date that a page shows."""

import pytest

from chowder import extract_metadata
from chowder._metadata.bylines import find_date

SITE = "<link rel=canonical href='https://www.harbour.example/a'>"
TEXT = "<p>The lock was opened by Queen Mary on 4 June 1911, and it has not been shut since."


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ("<title>Low water | The Post</title><h1>Low water</h1>", "Low water"),
        ("<title>Low water - Post</title><h1>Post</h1><h1>Low water</h1>", "Low water"),
        (f"{SITE}<title>Low water – Harbour News</title>", "Low water"),
        (f"{SITE}<title>Harbour | Low water</title><h1>Harbour</h1>", "Low water"),
        (f"{SITE}<title>Low water - what to do</title>", "Low water - what to do"),
        ("<title>Low water</title><h1>Sign in</h1>", "Low water"),
    ],
)
def test_the_title_is_without_the_site(html, title):
    assert extract_metadata(html).title == title


@pytest.mark.parametrize(
    ("line", "date"),
    [
        ("Posted May 7th, 2024 at noon", "2024-05-07"),
        ("7. März 2024", "2024-03-07"),
        ("7 de mayo de 2024", "2024-05-07"),
        ("07.05.2024", "2024-05-07"),
        ("2024年5月7日", "2024-05-07"),
        ("05/17/2024", "2024-05-17"),
        ("03/04/2024", "03/04/2024"),
        ("30 February 2024", ""),
        ("May 2024", ""),
        ("version 1.2.3.2024", ""),
    ],
)
def test_dates(line, date):
    assert find_date(line) == date


@pytest.mark.parametrize(
    ("byline", "author", "date"),
    [
        ("<p>By Ann Lee | May 7, 2024", "Ann Lee", "2024-05-07"),
        ("<span class=author>Ann Lee</span><time>7 May 2024</time>", "Ann Lee", "2024-05-07"),
        ("<p>Updated 9 May 2024<p>Published 7 May 2024", None, "2024-05-07"),
        ("<p class=date>Member since May 7, 2024", None, None),
        ("<a class=author href=/a>About the author</a>", None, None),
        ("", None, None),
    ],
)
def test_what_stands_by_the_title_is_read_and_nothing_is_invented(byline, author, date):
    found = extract_metadata(f"<title>Low water</title><h1>Low water</h1>{byline}{TEXT}")
    assert (found.author, found.published) == (author, date)


def test_what_is_declared_comes_first():
    head = "<meta name=author content=Bo><meta name=date content=2020-01-02>"
    found = extract_metadata(f"{head}<h1>Low water</h1><p>By Ann Lee | May 7, 2024")
    assert (found.author, found.published) == ("Bo", "2020-01-02")


def test_a_link_after_the_title_keeps_its_words_whole():
    assert extract_metadata("<h1>T</h1><a href=/><b>L</b>ock</a>").links[0]["text"] == "Lock"
