"""Run chowder's command in this process, and TagSoup's jar beside it."""

import contextlib
import io
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import chowder
from chowder.cli import main
from tests.shared import unavailable

JAR = Path("/usr/share/java/tagsoup.jar")


class Result(NamedTuple):
    status: int
    output: bytes
    errors: str


def command(*args, stdin=b""):
    source, output = io.TextIOWrapper(io.BytesIO(stdin)), io.TextIOWrapper(io.BytesIO())
    with (
        mock.patch.object(sys, "stdin", source),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(io.StringIO()) as errors,
    ):
        status = main(list(map(str, args)))
    return Result(status, output.buffer.getvalue(), errors.getvalue())


def tagsoup(markup, *flags):
    result = command("tagsoup", "--encoding=utf-8", *flags, stdin=markup.encode())
    assert (result.status, result.errors) == (0, "")
    return result.output.decode()


def outline(source, **options):
    """The elements and text of a document, with nothing quoted or escaped."""
    parts = []
    for event in chowder.stream(source, **options):
        match event:
            case chowder.Start(name, attrs):
                parts.append(f"<{' '.join([name, *map('='.join, attrs.items())])}>")
            case chowder.End(name):
                parts.append(f"</{name}>")
            case chowder.Text(text):
                parts.append(text)
    return "".join(parts)


def both_outputs(documents, flags, folder):
    """For each document, chowder's output and the jar's. The JVM starts once."""
    if not (shutil.which("java") and JAR.exists()):
        unavailable("TagSoup is absent: install Debian's libtagsoup-java and a Java runtime")
    paths = [folder / f"{index}.html" for index in range(len(documents))]
    for path, document in zip(paths, documents, strict=True):
        path.write_bytes(document)
    args = ["--files", "--encoding=utf-8", *flags, *paths]

    def outputs():
        return [path.with_suffix(".xhtml").read_bytes().decode() for path in paths]

    java = ["java", "-Dfile.encoding=UTF-8", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
    subprocess.run([*java, "-jar", JAR, *args], check=True, capture_output=True)
    theirs = outputs()
    for path in paths:
        path.with_suffix(".xhtml").unlink()
    assert command("tagsoup", *args).status == 0
    return list(zip(outputs(), theirs, strict=True))
