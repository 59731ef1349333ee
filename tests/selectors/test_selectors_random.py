"""Random selectors on random trees, against the definitions of Selectors 4 written out directly."""

import random

import pytest

from chowder import End, Start, filters
from chowder.selectors import _marks
from chowder.tree import CommentNode, Element, Fragment

NAMES = "abc"


def random_content(rng, depth, numbers):
    for _ in range(rng.choice([0, 1, 2, 3, 4, 9] if depth < 2 else [0, 1, 3]) if depth < 4 else 0):
        if rng.random() < 0.2:
            yield rng.choice(["text", CommentNode("comment")])
        else:
            attrs = {"id": str(next(numbers)), "class": rng.choice(["x", "y", "x y"])}
            yield Element(rng.choice(NAMES), attrs, random_content(rng, depth + 1, numbers))


def elements(nodes):
    return [node for node in nodes if isinstance(node, Element)]


def siblings(element):
    found = elements(element.parent.children)
    index = found.index(element)
    return found[:index][::-1], found[index + 1 :]


BEHIND = {
    " ": lambda e: elements(e.ancestors()),
    ">": lambda e: elements([e.parent]),
    "~": lambda e: siblings(e)[0],
    "+": lambda e: siblings(e)[0][:1],
}
AHEAD = {
    " ": lambda e: elements(e.descendants()),
    ">": lambda e: elements(e.children),
    "~": lambda e: siblings(e)[1],
    "+": lambda e: siblings(e)[1][:1],
}


# Each of these gives a selector's text and a function that says whether an element matches it.


def random_nth(rng, depth):
    step, offset, side = rng.randint(-2, 3), rng.randint(-1, 4), rng.randrange(2)
    family, of = rng.choice(["child", "of-type"]), ""
    belongs = lambda _: True  # noqa: E731
    if family == "child" and depth and rng.random() < 0.5:
        of, belongs = random_list(rng, depth - 1, random_complex)
        of = f" of {of}"

    def test(element):
        others = [
            other
            for other in siblings(element)[side]
            if belongs(other) and (family == "child" or other.name == element.name)
        ]
        return belongs(element) and any(step * n + offset == len(others) + 1 for n in range(20))

    return f":nth-{'last-' * side}{family}({step}n{offset:+}{of})", test


def random_simple(rng, depth):
    kind = rng.randrange(9 if depth else 5)
    if kind == 0:
        word = rng.choice("xy")
        return f".{word}", lambda e: word in e.get("class")
    if kind == 1:
        return rng.choice(
            [
                (":empty", lambda e: all(isinstance(c, CommentNode) for c in e.children)),
                (":root", lambda e: not isinstance(e.parent, Element)),
            ]
        )
    if kind == 2:
        name, sides = rng.choice([("first", [0]), ("last", [1]), ("only", [0, 1])])
        family = rng.choice(["child", "of-type"])
        return (
            f":{name}-{family}",
            lambda e: (
                not any(
                    family == "child" or o.name == e.name for s in sides for o in siblings(e)[s]
                )
            ),
        )
    if kind < 5:
        return random_nth(rng, depth)
    if kind < 7:
        text, test = random_list(rng, depth - 1, random_relative)
        return f":has({text})", test
    text, test = random_list(rng, depth - 1, random_complex)
    if kind == 7:
        return f":not({text})", lambda e: not test(e)
    return f":{rng.choice(['is', 'where'])}({text})", test


def random_compound(rng, depth):
    name = rng.choice(NAMES + "**")
    parts = [random_simple(rng, depth) for _ in range(rng.choice([0, 1, 1, 2]))]
    text = name + "".join(text for text, _ in parts)
    return text, lambda e: name in ("*", e.name) and all(test(e) for _, test in parts)


def random_complex(rng, depth):
    text, test = random_compound(rng, depth)
    if rng.random() < 0.55:
        return text, test
    (left, left_test), combinator = random_complex(rng, depth), rng.choice(" >~+")
    related = BEHIND[combinator]
    return f"{left}{combinator}{text}", lambda e: test(e) and any(map(left_test, related(e)))


def random_relative(rng, depth):
    (text, test), combinator = random_compound(rng, depth), rng.choice(" >~+")
    rest, rest_test = random_relative(rng, depth) if rng.random() < 0.3 else ("", lambda _: True)
    related = AHEAD[combinator]
    return f"{combinator}{text}{rest}", lambda e: any(test(r) and rest_test(r) for r in related(e))


def random_list(rng, depth, random_item):
    items = [random_item(rng, depth) for _ in range(rng.choice([1, 1, 2]))]
    known = {}

    def test(element):
        if element not in known:
            known[element] = any(test(element) for _, test in items)
        return known[element]

    return ",".join(text for text, _ in items), test


def cases(seed):
    rng = random.Random(seed)
    tree = Fragment(random_content(rng, 0, iter(range(10**6))))
    everything = elements(tree.descendants())
    for _ in range(12):
        selector, test = random_list(rng, 2, random_complex)
        yield rng, tree, everything, selector, [e for e in everything if test(e)]


def without(tree, matches, *, tags, content):
    """The tree's events, less the tags or the content of the matches."""
    ids, opened = {element.get("id") for element in matches}, []
    for event in tree.events():
        matched = (
            opened.pop() if type(event) is End else type(event) is Start and event.get("id") in ids
        )
        if not (content and any(opened)) and not (tags and matched):
            yield event
        if type(event) is Start:
            opened.append(matched)


@pytest.mark.parametrize("seed", range(60))
def test_filters_follow_the_definitions(seed):
    for _, tree, _, selector, matches in cases(seed):
        outermost = [e for e in matches if not set(e.ancestors()) & set(matches)]
        selected = [event for element in outermost for event in element.events()]
        assert list(filters.select(tree.events(), selector)) == selected, selector
        first = list(outermost[0].events()) if outermost else []
        assert list(filters.select(tree.events(), selector, first=True)) == first, selector
        for remove, tags, content in [
            (filters.drop, True, True),
            (filters.unwrap, True, False),
            (filters.empty, False, True),
        ]:
            expected = list(without(tree, matches, tags=tags, content=content))
            assert list(remove(tree.events(), selector)) == expected, (remove, selector)


@pytest.mark.parametrize("seed", range(60))
def test_the_tree_follows_the_definitions(seed):
    for rng, tree, everything, selector, matches in cases(seed):
        assert tree.query(selector) == matches, selector
        for element in rng.sample(everything, min(len(everything), 8)):
            within = [e for e in elements(element.descendants()) if e in matches]
            around = [e for e in [element, *element.ancestors()] if e in matches]
            assert element.query(selector) == within, selector
            assert element.query_one(selector) is next(iter(within), None), selector
            assert element.matches(selector) == (element in matches), selector
            assert element.closest(selector) is next(iter(around), None), selector


@pytest.mark.parametrize("seed", range(20))
def test_sweeping_what_is_held_changes_nothing(seed):
    rng = random.Random(seed)
    tree = Fragment(random_content(rng, 0, iter(range(10**6))))
    for element in elements(tree.descendants()):
        if rng.random() < 0.3:
            element.attrs["padding"] = "x" * (_marks.SWEEP_INTERVAL // 2)
    everything = elements(tree.descendants())
    for _ in range(12):
        selector, test = random_list(rng, 2, random_complex)
        matches = [e for e in everything if test(e)]
        outermost = [e for e in matches if not set(e.ancestors()) & set(matches)]
        selected = [event for element in outermost for event in element.events()]
        assert list(filters.select(tree.events(), selector)) == selected, selector
        kept = list(without(tree, matches, tags=True, content=True))
        assert list(filters.drop(tree.events(), selector)) == kept, selector
