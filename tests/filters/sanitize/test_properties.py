"""Sanitized output, parsed again, has nothing outside the policy."""

import random
import re

import pytest
from lxml import etree

import chowder
from chowder import Comment, Start
from chowder.filters import Policy, checked, sanitize
from tests.filters.sanitize.markup import (
    FOREIGN,
    NAMES,
    PERMISSIVE,
    POLICIES,
    TABLES,
    TEXTUAL,
    lexbor_nodes,
    odd_events,
    soup,
    to_html,
    to_xml,
)

XLINK = "{http://www.w3.org/1999/xlink}"
MADE_UP = {"html", "head", "body"}
URL_ATTRIBUTES = {"href", "src", "srcset", "xlink:href", "action", "cite"}


def assert_allowed(name, attrs, policy):
    """Written without the sanitizer's own code, which it checks."""
    name = name.lower()
    if name == "meta" and dict(attrs) == {"charset": "utf-8"}:  # The writers add it.
        return
    assert name in policy.tags - {"script", "noscript", "set"} or (name in MADE_UP and not attrs)
    listed = {*policy.attributes.get("*", ()), *policy.attributes.get(name, ())}
    for attribute, value in attrs.items():
        value = re.sub(r"[\x00-\x20]", "", value or "").lower()
        assert listed & {attribute.lower(), "*"} or (attribute == "rel" and policy.link_rel)
        assert not attribute.startswith("on")
        assert attribute != "srcdoc"
        if attribute in URL_ATTRIBUTES:
            assert not re.match(r"(java|vb)script:|data:(?!image/png)|a:", value)
        if attribute == "srcset":
            assert "1x,javascript:" not in value
        if attribute == "style":
            assert not re.search(r"expression|javascript|image-set|\\75", value)
        if policy.url_hosts and attribute in {"href", "src", "style", "fill"}:
            assert not re.match(r"(.*url\('?)?(http:)?([/\\]{2}|.*@)localhost.+", value)


def assert_stable(events, policy, may_lose=()):
    output = to_html(checked(sanitize(events, policy)))
    for node in lexbor_nodes(output):
        if node.is_comment_node:
            assert policy.keep_comments
        elif node.is_element_node and not (node.tag == "object" and "<template" in output):
            assert_allowed(node.tag, node.attributes, policy)
    for options in ({"scripting": True}, {}, {"scripting": True, "fragment": "div"}):
        again = list(chowder.stream(output, **options))
        for event in again:
            if isinstance(event, Start):
                assert_allowed(event.name, event.attrs, policy)
            assert policy.keep_comments or not isinstance(event, Comment)
        removals = []
        list(sanitize(again, policy, on_remove=removals.append))
        assert [removal for removal in removals if removal.name not in may_lose] == []


def generated_case(generator):
    names = generator.choice([NAMES, FOREIGN + TABLES + ["a", "p", "b"], FOREIGN + TEXTUAL])
    markup = soup(generator, names)
    options = generator.choice([{}, {"fragment": "div"}, {"scripting": True}])
    return markup, options


def random_policy(generator):
    tags = [name for name in sorted(PERMISSIVE.tags) if generator.random() < 0.75]
    refused = generator.choice(["unwrap", "unwrap", "drop", "escape"])
    return PERMISSIVE.replace(tags=tags, refused=refused)


@pytest.mark.parametrize("name", POLICIES)
def test_generated_markup(name):
    generator = random.Random(name)
    for _ in range(400):
        markup, options = generated_case(generator)
        assert_stable(chowder.stream(markup, **options), POLICIES[name])


@pytest.mark.parametrize("name", ["default", "permissive"])
def test_generated_markup_written_as_xml(name):
    generator, policy = random.Random(name), POLICIES[name]
    for _ in range(400):
        markup, options = generated_case(generator)
        output = to_xml(sanitize(chowder.stream(markup, **options), policy), root="wrapper")
        for node in etree.fromstring(output.encode()).iterdescendants(etree.Element):
            attrs = {key.replace(XLINK, "xlink:"): value for key, value in node.attrib.items()}
            local = etree.QName(node).localname
            assert_allowed(f"{node.prefix}:{local}" if node.prefix else local, attrs, policy)


def test_generated_markup_under_generated_policies():
    generator = random.Random(6)
    for _ in range(40):
        policy = random_policy(generator)
        for _ in range(25):
            markup, options = generated_case(generator)
            assert_stable(chowder.stream(markup, **options), policy)


def test_xml_input_and_made_up_events():
    generator = random.Random(7)
    for _ in range(400):
        # A feed's own `text` or `image` is kept, but HTML has no such element to read it back as.
        assert_stable(odd_events(generator), Policy.default(), {n.lower() for n in FOREIGN})
        assert_stable(chowder.stream(soup(generator), schema="xml"), Policy.comments())


def test_the_check_notices_markup_that_was_not_sanitized():
    for markup in ("<img onerror=a>", "<a href=' javascript:a'>", "<template><script></script>"):
        with pytest.raises(AssertionError):
            for node in lexbor_nodes(markup):
                if node.is_element_node:
                    assert_allowed(node.tag, node.attributes, PERMISSIVE)
