"""What a crawl costs: CPU against the bare libraries, the gain from a second job, and memory.

    python -m asv_benchmarks.crawl_scaling FOLDER_OF_PAGES --size 2000

It builds a WARC file of that many megabytes by repeating the folder's .html and .html.gz pages,
laid out as Common Crawl's are. It needs two idle cores.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parent.parent
MB = 10**6

# The least that a script of one's own would do. It writes nothing and survives no damage.
BARE_LOOP = """
import sys, chowder
from fastwarc.warc import ArchiveIterator, WarcRecordType
path, to, resolves = sys.argv[1:]
convert = chowder.Pipeline(to).convert
with open(path, "rb") as file:
    for record in ArchiveIterator(file, record_types=WarcRecordType.response):
        url = record.headers["WARC-Target-URI"] if resolves == "True" else None
        convert(record.reader.read(), base_url=url)
"""


class Cost(NamedTuple):
    cpu: float  # Seconds, with its workers'.
    wall: float
    memory: float  # Peak resident megabytes of its largest process.


class Archive(NamedTuple):
    path: Path
    pages: int
    html_bytes: int


def warc_record(kind: str, number: int, content_type: str, block: bytes) -> bytes:
    header = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Date: 2024-05-06T07:08:09Z\r\n"
        f"WARC-Record-ID: <urn:page:{number}:{kind}>\r\n"
        f"WARC-Target-URI: https://example.com/pages/{number}\r\n"
        f"Content-Type: {content_type}\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return header.encode() + block + b"\r\n\r\n"


def capture(number: int, page: bytes) -> list[bytes]:
    """The three records that a crawler writes for one page."""
    request = b"GET /pages/%d HTTP/1.1\r\nHost: example.com\r\n\r\n" % number
    head = (
        b"HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\nContent-Length: %d\r\n\r\n"
    )
    response = head % len(page) + page
    return [
        warc_record("request", number, "application/http; msgtype=request", request),
        warc_record("response", number, "application/http; msgtype=response", response),
        warc_record("metadata", number, "application/warc-fields", b"fetchTimeMs: 300\r\n"),
    ]


def store_captures(folder: Path, spool: Path, *, plain: bool) -> list[tuple[Path, int]]:
    """Each page's stored records in a file, and its size. A child's peak memory starts at ours."""
    captures = []
    for number, path in enumerate(sorted([*folder.glob("*.html"), *folder.glob("*.html.gz")])):
        page = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        records = capture(number, page)
        stored = spool / str(number)
        stored.write_bytes(b"".join(each if plain else gzip.compress(each, 6) for each in records))
        captures.append((stored, len(page)))
    if not captures:
        sys.exit(f"{folder} holds no .html or .html.gz file")
    return captures


def build(path: Path, captures: list[tuple[Path, int]], size: float) -> Archive:
    pages = html_bytes = 0
    with path.open("wb") as file:
        for stored, page_size in cycle(captures):
            file.write(stored.read_bytes())
            pages, html_bytes = pages + 1, html_bytes + page_size
            if file.tell() >= size:
                break
    return Archive(path, pages, html_bytes)


def measure(*arguments: object) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], cwd=PROJECT)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"exit status {process.returncode} from {arguments}")
    memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MB
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, memory)


def convert(archive: Archive, to: str, jobs: int) -> Cost:
    output, stats = archive.path.with_name("pages.jsonl.zst"), archive.path.with_name("stats.json")
    options = ["--to", to, "-j", jobs, "-o", output, "--stats", stats, "--quiet"]
    cost = measure("-m", "chowder", "convert", archive.path, *options)
    if (converted := json.loads(stats.read_bytes())["converted"]) != archive.pages:
        sys.exit(f"{converted} of {archive.pages} pages were converted")
    return cost


def report(whole: Archive, tenth: Archive, to: str, repeat: int) -> None:
    rounds = [
        [
            *(measure("-c", BARE_LOOP, whole.path, to, resolves) for resolves in (False, True)),
            *(convert(archive, to, jobs) for archive in (tenth, whole) for jobs in (1, 2)),
        ]
        for _ in range(repeat)
    ]
    bare, resolving, small_one, small_two, one, two = (
        Cost(min(cpu), min(wall), max(memory))
        for cpu, wall, memory in (zip(*costs, strict=True) for costs in zip(*rounds, strict=True))
    )
    stored, written = whole.path.stat().st_size, whole.path.with_name("pages.jsonl.zst").stat()
    print(
        f"{whole.path.name}: {stored / MB:,.0f} MB, {whole.pages:,} pages, "
        f"{whole.html_bytes / MB:,.0f} MB of HTML, {written.st_size / MB:,.0f} MB written\n"
    )
    print("| Run | CPU, s | Elapsed, s | Largest process, MB |\n|-|-|-|-|")
    for name, cost in {
        "FastWARC and `convert`": bare,
        "The same, with `base_url`": resolving,
        "`-j 1`": one,
        "`-j 2`": two,
        "`-j 1`, a tenth of the records": small_one,
        "`-j 2`, a tenth of the records": small_two,
    }.items():
        print(f"| {name} | {cost.cpu:.1f} | {cost.wall:.1f} | {cost.memory:.0f} |")
    print(f"\none job takes {one.cpu / bare.cpu:.2f} times the CPU of FastWARC and convert")
    print(f"and {one.cpu / resolving.cpu:.2f} times that with base_url, which gives the same text")
    print(f"two jobs are {one.wall / two.wall:.2f} times as fast as one")
    print(
        f"a core converts {whole.pages / one.cpu:,.0f} pages a second: "
        f"{stored / MB / one.cpu:.0f} MB of WARC, {whole.html_bytes / MB / one.cpu:.0f} MB of HTML"
    )
    print(f"100 TB of such WARC takes {10**14 / stored * one.cpu / 3600:,.0f} core-hours")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pages", type=Path, help="a folder of .html or .html.gz files")
    parser.add_argument("--size", type=float, default=2000, help="of the WARC file, in MB")
    parser.add_argument("--plain", action="store_true", help="do not compress the WARC file")
    parser.add_argument("--to", default="markdown")
    parser.add_argument("--repeat", type=int, default=1, help="keep the best of this many rounds")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder, suffix = Path(name), ".warc" if args.plain else ".warc.gz"
        captures = store_captures(args.pages, folder, plain=args.plain)
        whole = build(folder / f"crawl{suffix}", captures, args.size * MB)
        tenth = build(folder / f"tenth{suffix}", captures, args.size * MB / 10)
        report(whole, tenth, args.to, args.repeat)


if __name__ == "__main__":
    main()
