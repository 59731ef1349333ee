import copy
import os
import pickle
import subprocess
import sys

import pytest

from chowder.filters import Policy
from tests.filters.sanitize.markup import POLICIES
from tests.shared import PROJECT


@pytest.mark.parametrize("policy", POLICIES.values(), ids=POLICIES)
def test_a_policy_is_a_value(policy):
    for twin in (pickle.loads(pickle.dumps(policy)), copy.deepcopy(policy), eval(repr(policy))):
        assert twin == policy
        assert hash(twin) == hash(policy)
    assert policy != policy.replace(relative_urls=False)


def test_a_policy_cannot_be_changed():
    names = {"a": ["href"]}
    policy = Policy(attributes=names)
    names["a"].append("target")
    assert policy.attributes == {"a": {"href"}}
    with pytest.raises(AttributeError, match="read-only"):
        policy.tags = frozenset()
    with pytest.raises(AttributeError, match="read-only"):
        del policy.tags
    with pytest.raises(TypeError):
        policy.attributes["b"] = frozenset()


def test_repr_is_the_same_in_another_process():
    code = "from chowder.filters import Policy; print(Policy.comments())"
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=PROJECT, env=environment)
    assert printed.decode().strip() == repr(Policy.comments())
    assert repr(Policy.default()) == "Policy()"


def test_names_may_be_one_string_in_any_case():
    assert Policy(tags="A, b  i,") == Policy(tags=iter(["a", "b", "i"]))
    assert Policy(attributes={"a b": "id", "b": "Lang"}).attributes["b"] == {"id", "lang"}


def test_the_elements_that_a_parser_implies_are_added():
    assert Policy(tags="table td").tags == {"table", "tbody", "tr", "td"}


def test_extend_adds_and_replace_replaces():
    policy = Policy.comments().extend(tags="img", attributes={"a": "id", "img": "src"})
    assert policy.tags == Policy.comments().tags | {"img"}
    assert policy.attributes["a"] == {"href", "title", "id"}
    assert policy.replace(attributes={"a": "id"}).attributes == {"a": {"id"}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"tag": "p"}, "no field 'tag'; it has tags, "),
        ({"tags": 3}, "tags must be a list of names"),
        ({"tags": "<p>"}, "names of elements, such as 'p', not '<p>'"),
        ({"attributes": ["id"]}, "attributes must be a mapping"),
        ({"attributes": {"a": "onClick"}}, "cannot allow 'onclick'"),
        ({"attributes": {"iframe": "srcdoc"}}, "cannot allow 'srcdoc'"),
        ({"url_schemes": "JavaScript"}, "cannot allow 'javascript'"),
        ({"url_schemes": "data"}, "data_images"),
        ({"url_schemes": "https://"}, "bare schemes"),
        ({"url_hosts": "http://localhost/"}, "takes 'example.org'"),
        ({"refused": "strip"}, "'unwrap', 'drop' or 'escape', not 'strip'"),
        ({"actions": {"p": "keep"}}, r"actions\['p'\] must be"),
        ({"rename": {"p": "a b"}}, "must be one name"),
        ({"keep_comments": "no"}, "true or false"),
    ],
)
def test_a_mistake_is_named(fields, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Policy.default().replace(**fields)


TOML = """
base = "comments"
refused = "escape"

[extend]
tags = ["img"]
attributes.img = ["src", "alt"]
"""


@pytest.mark.parametrize("saved", [TOML, "\ufeff" + TOML.replace("\n", "\r\n\r\n")])
def test_from_toml(tmp_path, saved):
    path = tmp_path / "policy.toml"
    path.write_bytes(saved.encode())
    expected = Policy.comments().extend(tags="img", attributes={"img": "src alt"})
    assert Policy.from_toml(path) == expected.replace(refused="escape")


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"tags = [", "Invalid value"),
        (b"tag = []", "no field 'tag'"),
        (b"base = 'strict'", "base must be"),
        (b"extend = 1", "extend must be a mapping"),
        ("tags = []".encode("utf-16"), "utf-8"),
    ],
)
def test_a_mistake_in_a_file_is_named_with_the_file(tmp_path, saved, message):
    path = tmp_path / "policy.toml"
    path.write_bytes(saved)
    with pytest.raises(ValueError, match=f"policy.toml: .*{message}"):
        Policy.from_toml(path)
