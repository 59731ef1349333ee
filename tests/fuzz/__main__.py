"""Fuzz one target with atheris: `python -m tests.fuzz TARGET CORPUS [libFuzzer's flags]`."""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["chowder"]):
    from tests.fuzz.targets import TARGETS, seeds

    name, corpus = sys.argv[1], Path(sys.argv[2])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(name)):
        (corpus / f"seed-{number}").write_bytes(seed)
        TARGETS[name](seed)  # Stages are imported on first use, which must be within this block.

atheris.Setup([sys.argv[0], *sys.argv[2:]], TARGETS[name])
atheris.Fuzz()
