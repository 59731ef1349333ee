"""Compile every .pyx, and every .py that has a .pxd beside it."""

import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

PACKAGE = Path("chowder")
DIRECTIVES = {
    "language_level": 3,
    "infer_types": True,
    "nonecheck": True,
    "auto_pickle": False,
}
# For development: this compiles three times as fast, and runs slower.
IS_QUICK = bool(os.environ.get("CHOWDER_QUICK_BUILD"))
# Debug information doubles the build time and the size of a wheel.
FLAGS = [] if sys.platform == "win32" else ["-O2", "-g0"]
if sys.platform == "linux":
    FLAGS.append("-fno-plt")  # Spares a jump on each call into Python.
# A worker that is not forked would run this file again.
TRANSLATORS = os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0


def flags_for(source: Path) -> list[str]:
    """The hottest modules, known by their first line, are worth a slower build."""
    if FLAGS and IS_QUICK:
        return [*FLAGS, "-O0"]
    is_hot = source.read_bytes().startswith(b"# cython: boundscheck=False")
    return [*FLAGS, "-O3"] if FLAGS and is_hot else FLAGS


def extensions() -> list[Extension]:
    declared = (path.with_suffix(".py") for path in PACKAGE.rglob("*.pxd"))
    sources = sorted([*PACKAGE.rglob("*.pyx"), *filter(Path.exists, declared)])
    return [
        Extension(
            ".".join(source.with_suffix("").parts),
            [source.as_posix()],
            include_dirs=[str(PACKAGE)],
            depends=[header.as_posix() for header in PACKAGE.rglob("*.h")],
            extra_compile_args=flags_for(source),
        )
        for source in sources
    ]


setup(
    ext_modules=cythonize(
        extensions(), build_dir="build", compiler_directives=DIRECTIVES, nthreads=TRANSLATORS
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
