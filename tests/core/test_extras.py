"""A missing extra gets the command that installs it."""

import shlex
import sys
import tomllib

import pytest

from chowder._core.extras import EXTRAS, MissingExtraError, require
from tests.shared import PROJECT


@pytest.mark.parametrize("package", EXTRAS)
@pytest.mark.parametrize("has_pip", [True, False])
def test_the_command_installs_what_the_extra_does(package, has_pip, monkeypatch):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    extra = EXTRAS[package][0]
    monkeypatch.setitem(sys.modules, package, None)
    monkeypatch.setattr(sys, "executable", python := "/my env/python")
    monkeypatch.setattr("importlib.util.find_spec", lambda name: has_pip)
    with pytest.raises(MissingExtraError, match=f"the {extra} extra") as caught:
        require(package)
    pip, uv = [python, "-m", "pip", "install"], ["uv", "pip", "install", "--python", python]
    expected = (pip if has_pip else uv) + project["optional-dependencies"][extra]
    assert shlex.split(str(caught.value).partition("run: ")[2]) == expected
