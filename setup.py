"""Compile every .pyx, and every .py that has a .pxd beside it."""

import multiprocessing
import os
import sys
from fnmatch import fnmatchcase
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

PACKAGE = Path("chowder")

# These lists hold patterns for the names of modules within the package.
# Byte loops gain from -O3, and the code that every event goes through from -O2. The rest spends its
# time in Python's own functions, and gets -O1, which builds in half the time of -O3.
OPTIMIZED = {
    "-O3": "_scan _events _core.* *._spans *._line *._keeping *.model *._buffers *._sanitize.*",
    "-O2": """
        _parser.parser *.balance._node *.balance.balancer *.balance.body *.balance.builder
        *.balance.fast_path *.balance.stacks *.balance.window
        _pipeline.* _rewriter.* selectors._matcher _metadata.recorder
        _chunks.cutter *._markdown.notes
        filters._absolute_urls filters._preset
        filters._page *._idioms.styles selectors._marks
        *._markdown.blocks *._markdown.flow *._markdown.phrases *._markdown.writer
        *._grid.grid *._markdown.table
    """,
}
# Only here do functions show their signatures, and take a lone argument by name. Both cost time.
PUBLIC = """
    _events _parser.parser _visitor.context
    writers._markup.* writers._text.writer
    filters._absolute_urls filters._preset
"""

DIRECTIVES = {
    "language_level": 3,
    "infer_types": True,
    "nonecheck": True,
    "auto_pickle": False,
    "emit_code_comments": False,
}
# Debug information doubles the build time, and that one warning adds a tenth.
FLAGS = ["-g0", "-Wno-misleading-indentation"]
if sys.platform == "linux":
    FLAGS += [
        "-fno-plt",  # Spares a jump on each call into Python.
        "-DCYTHON_SMALL_CODE=__attribute__((cold, optimize(0)))",  # Code that runs once, on import.
        "-Wno-attributes",  # Clang does not know that one.
    ]
# For development: this compiles faster, and runs slower.
IS_QUICK = bool(os.environ.get("CHOWDER_QUICK_BUILD"))
# A worker that is not forked would run this file again.
TRANSLATORS = os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0


def is_among(module: str, patterns: str) -> bool:
    return any(fnmatchcase(module, f"{PACKAGE}.{pattern}") for pattern in patterns.split())


def flags_for(module: str) -> list[str]:
    if sys.platform == "win32":
        return []
    levels = (level for level, patterns in OPTIMIZED.items() if is_among(module, patterns))
    return ["-O0" if IS_QUICK else next(levels, "-O1"), *FLAGS]


def extension(source: Path) -> Extension:
    module = ".".join(source.with_suffix("").parts)
    translation = "build" / source.with_suffix(".c")
    if translation.exists() and translation.stat().st_mtime < Path(__file__).stat().st_mtime:
        translation.unlink()  # Cython does not notice that the directives have changed.
    return Extension(
        module,
        [source.as_posix()],
        include_dirs=[str(PACKAGE)],
        depends=[header.as_posix() for header in PACKAGE.rglob("*.h")],
        extra_compile_args=flags_for(module),
    )


def translated(extensions: list[Extension], *, are_public: bool) -> list[Extension]:
    return cythonize(
        [each for each in extensions if is_among(each.name, PUBLIC) == are_public],
        build_dir="build",
        compiler_directives={
            **DIRECTIVES,
            "binding": are_public,
            "always_allow_keywords": are_public,
        },
        nthreads=TRANSLATORS,
    )


declared = (path.with_suffix(".py") for path in PACKAGE.rglob("*.pxd"))
sources = sorted([*PACKAGE.rglob("*.pyx"), *filter(Path.exists, declared)])
extensions = list(map(extension, sources))
setup(
    ext_modules=translated(extensions, are_public=True) + translated(extensions, are_public=False),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
