"""The Markdown writer, the text writer and a visitor number a list's items alike."""

import re

import pytest

import chowder


class Markers:
    def __init__(self):
        self.seen = []

    def visit_list_item(self, context, ordered, marker, text):
        self.seen.append(marker)


@pytest.mark.parametrize(
    ("markup", "numbers"),
    [
        ("<ol><li>a<li>b", [1, 2]),
        ("<ol start=' +07x'><li>a<li>b", [7, 8]),
        ("<ol start=000000000000003><li>a<li>b", [3, 4]),
        ("<ol start=99999999999><li>a<li>b", [1, 2]),
        ("<ol start='\xa05'><li>a<li>b", [1, 2]),
        ("<ol start=3 reversed><li>a<li>b<li>c", [3, 2, 1]),
        ("<ol start=x><li>a<li value=10>b<li>c<li value=y>d", [1, 10, 11, 12]),
        ("<ol start=9 reversed><li>a<li value=5>b<li>c", [9, 5, 4]),
        ("<ol start=-1><li>a<li>b<li>c", [-1, 0, 1]),
        ("<ol><li>a<li value=-1>b<li>c<li>d", [1, -1, 0, 1]),
    ],
)
def test_one_numbering(markup, numbers):
    def written(to):
        return [int(each) for each in re.findall(r"(-?\d+)\\?\.", chowder.convert(markup, to=to))]

    visitor = Markers()
    chowder.convert(markup, visitor=visitor)
    assert visitor.seen == [f"{number}." for number in numbers]
    assert written("text") == numbers
    # Markdown has no negative markers.
    assert written("markdown") == written("djot") == [max(number, 0) for number in numbers]
