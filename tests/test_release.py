"""Programs that follow the first release's docs, and the files that it stored, still work."""

import subprocess
import sys

import pytest

from tests.command import environment, script_in
from tests.shared import shared_path


@pytest.mark.parametrize("check", ["documented", "stored"])
def test_the_release_is_honoured(check, tmp_path, pytestconfig):
    if pytestconfig.getoption("interpreted"):
        pytest.skip("it runs in processes of its own, which use the compiled modules either way")
    script = shared_path(f"release/{check}.py")
    env = environment(PATH=script_in(tmp_path))
    done = subprocess.run([sys.executable, script], env=env, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
