import pytest

from chowder import Start
from chowder._core.words import TokenSet, value_contains

WORDS = TokenSet({1: "a nav", 2: "lang-*", 4: ["navbar"], 1 << 62: "top nav"})


@pytest.mark.parametrize(
    ("classes", "tokens", "parts"),
    [
        ("", 0, 0),
        ("x\tA\n", 1, 1),
        ("Lang-x na navb", 2, 0),
        ("navbar", 4, 4),
        ("mainNav_2", 0, 1 | 1 << 62),
        ("a-very-long-class-name-past-one-block top", 1 << 62, 1 | 1 << 62),
    ],
)
def test_matching(classes, tokens, parts):
    start = Start("p", {"id": "navbar", "class": classes})
    assert (WORDS.in_class(start), WORDS.in_parts(start, "class")) == (tokens, parts)


def test_names_and_substrings():
    start = Start("p", {"navbar": "one TWO"})
    assert WORDS.in_names(start) == 4
    assert value_contains(start, "navbar", "two")
    assert not value_contains(start, "navbar", "two ")
    assert not value_contains(start, "id", "")


def test_a_short_prefix_is_refused():
    with pytest.raises(ValueError, match="too short"):
        TokenSet({1: "a*"})
