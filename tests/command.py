"""Run the command as a user does, in a process of its own."""

import os
import subprocess
import sys

from tests.shared import PROJECT

COMMAND = [sys.executable, "-m", "chowder"]


def environment(**extra):
    return {**os.environ, "PYTHONPATH": str(PROJECT), **extra}


def run(*arguments, stdin=b"", env=None, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=environment(**env or {}),
        check=False,
        **options,
    )


def start(*arguments):
    pipe = subprocess.PIPE
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment())
