"""Run the command as a user does, in a process of its own."""

import os
import subprocess
import sys

from tests.shared import PROJECT

COMMAND = [sys.executable, "-m", "chowder"]


def environment(**extra):
    return {**os.environ, "PYTHONPATH": str(PROJECT), **extra}


def script_in(folder):
    """Put a `chowder` for the shell there, and return a PATH that finds it."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "chowder").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m chowder "$@"\n')
    (folder / "chowder").chmod(0o755)
    return f"{folder.resolve()}{os.pathsep}{os.environ['PATH']}"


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
