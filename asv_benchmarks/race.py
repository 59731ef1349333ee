"""Race chowder against several peers, and against itself with other options, on a folder of pages.

    python -m asv_benchmarks.race FOLDER [--rounds N] [--start-up]

Each figure is the CPU time for all the pages, the best of several rounds, with the runners taking
turns within a round. chowder reads bytes. A peer that takes text gets it already decoded.
"""

import argparse
import gzip
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import html_to_markdown
import turbohtml
from selectolax.lexbor import LexborHTMLParser

import chowder

Runner = Callable[[bytes, str], Any]


def iterate(page: bytes, text: str) -> None:
    for _ in chowder.stream(page):
        pass


def by_hand(page: bytes, text: str) -> str:
    filters = chowder.filters
    events = filters.absolute_urls(chowder.stream(page))
    return chowder.render(filters.sanitize(filters.preset(filters.normalize(events))))


def with_metadata(page: bytes, text: str) -> chowder.Metadata:
    metadata = chowder.Metadata()
    DEFAULT(page, metadata=metadata)
    return metadata


def structured_data(page: bytes, text: str) -> object:
    """Fields are worked out when they are read, so read those that the peer gives."""
    metadata = chowder.extract_metadata(page)
    return metadata.json_ld, metadata.microdata, metadata.rdfa, metadata.opengraph


def identity(events: Iterable[chowder.Event]) -> Iterator[chowder.Event]:
    yield from events


DEFAULT, FILTERED = chowder.Pipeline(), chowder.Pipeline(filters=[identity])
DROPPING = chowder.Pipeline(drop=", ".join(f".offer-{number}" for number in range(100)))
JOBS: dict[str, dict[str, Runner]] = {
    "Markdown": {
        "chowder": lambda page, text: DEFAULT(page),
        "turbohtml": lambda page, text: turbohtml.parse(text).to_markdown(),
        "html-to-markdown": lambda page, text: html_to_markdown.convert(text),
    },
    "Markdown, other ways": {
        "chowder": lambda page, text: DEFAULT(page),
        "filters by hand": by_hand,
        "an identity filter": lambda page, text: FILTERED(page),
        "drop of 100 classes": lambda page, text: DROPPING(page),
        "chunks": lambda page, text: list(DEFAULT.chunks(page)),
        "with metadata": with_metadata,
        "and all its fields": lambda page, text: with_metadata(page, text).to_dict(),
    },
    "Parsing": {"chowder": iterate, "lexbor": lambda page, text: LexborHTMLParser(page)},
    "Metadata": {
        "chowder": structured_data,
        "turbohtml": lambda page, text: turbohtml.parse(text).structured_data(),
        "chowder, all fields": lambda page, text: chowder.extract_metadata(page).to_dict(),
    },
}


def read_pages(folder: Path) -> list[bytes]:
    plain = [path.read_bytes() for path in sorted(folder.glob("*.html"))]
    return plain + [gzip.decompress(path.read_bytes()) for path in sorted(folder.glob("*.html.gz"))]


def race(runners: dict[str, Runner], pages: list[bytes], rounds: int) -> dict[str, float]:
    texts = [page.decode("utf-8", "replace") for page in pages]
    best = dict.fromkeys(runners, float("inf"))
    for _ in range(rounds):
        for name, runner in runners.items():
            began = time.process_time()
            deque(map(runner, pages, texts), maxlen=0)
            best[name] = min(best[name], time.process_time() - began)
    return best


def race_start_up(rounds: int) -> dict[str, float]:
    """The installed command on a tiny page, against an interpreter that does nothing."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "tiny.html").write_text("<h1>Tides</h1><p>Low at <a href=/dawn>dawn</a>")
        script = os.path.join(os.path.dirname(sys.executable), "chowder")
        commands = {
            "chowder": [script, "convert", "tiny.html"],
            "python -c pass": [sys.executable, "-c", "pass"],
        }
        best = dict.fromkeys(commands, float("inf"))
        for _ in range(rounds):
            for name, command in commands.items():
                began = used()
                subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
                best[name] = min(best[name], used() - began)
    return best


def report(job: str, times: dict[str, float]) -> None:
    print(job)
    for name, seconds in times.items():
        print(f"  {name:19} {seconds * 1000:8.1f} ms  {seconds / times['chowder']:5.2f} x chowder")


def main() -> None:
    parser = argparse.ArgumentParser(description="Race chowder against its peers.")
    parser.add_argument("folder", type=Path, help="holds *.html or *.html.gz")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--start-up", action="store_true", help="also time the installed command")
    args = parser.parse_args()
    pages = read_pages(args.folder)
    if not pages:
        parser.error(f"{args.folder} holds no pages")
    size = sum(map(len, pages))
    print(f"{len(pages)} pages, {size / 1e6:.1f} MB")
    for job, runners in JOBS.items():
        report(job, race(runners, pages, args.rounds))
    if args.start_up:
        report("Start-up", race_start_up(5 * args.rounds))


if __name__ == "__main__":
    main()
