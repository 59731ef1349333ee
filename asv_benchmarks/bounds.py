"""Check the bounds on time, memory and output, on the shapes of ../shared/tools/shapes.py.

    python -m asv_benchmarks.bounds growth [--shape NAME] [--to FORMAT] [--schema NAME]
    python -m asv_benchmarks.bounds huge [--size 1GB] [--shape NAME] [--to FORMAT]
    python -m asv_benchmarks.bounds many

growth: 10 MB costs at most 15 times the CPU of 1 MB, and output is at most 10 times the input.
    Markdown, Djot and text keep every visible word and no hidden one. Each case runs in a process
    of its own, with capped memory and time.
huge: the command converts each ordinary shape from a pipe in under 64 MB.
many: a million small documents leave memory flat.
"""

import argparse
import itertools
import multiprocessing
import os
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import chowder

TOOLS = Path(__file__).resolve().parents[2] / "shared/tools"
sys.path.append(str(TOOLS))
import shapes  # noqa: E402

FORMATS = ["markdown", "djot", "text", "html", "xml", "pyx"]
SCHEMAS = ["html", "tagsoup", "xml"]
MB = 10**6
MOST_MEMORY = 1000 * MB
MOST_SECONDS = 120


def peak_megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / MB


def timed(pipeline: chowder.Pipeline, page: bytes, times: int) -> tuple[float, str]:
    began = time.process_time()
    for _ in range(times):
        output = pipeline.convert(page)
    return (time.process_time() - began) / times, output


def measure_growth(shape: str, to: str, schema: str) -> tuple[str, list[str]]:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    signal.alarm(MOST_SECONDS)  # A limit on CPU time would make its clock coarse.
    pipeline = chowder.Pipeline(to, schema=schema)
    small, large = (b"".join(shapes.SHAPES[shape](size)) for size in (MB, 10 * MB))
    pipeline.convert(small)  # Stages load on first use.
    small_time = large_time = float("inf")
    for _ in range(4):  # The best of up to four rounds, since noise only adds time.
        small_time = min(small_time, timed(pipeline, small, 3)[0])
        seconds, output = timed(pipeline, large, 1)
        large_time = min(large_time, seconds)
        if large_time <= 15 * small_time:
            break
    growth, swelling = large_time / small_time, len(output.encode()) / len(large)
    faults = ["time"] * (growth > 15) + ["output"] * (swelling > 10)
    if to in ("markdown", "djot", "text"):
        faults += ["lost words"] * (
            output.count(shapes.VISIBLE) != large.count(shapes.VISIBLE.encode())
        )
        faults += ["hidden words"] * (shapes.HIDDEN in output)
    return f"{large_time:7.3f} s {growth:5.1f} x time {swelling:5.2f} x size", faults


def check_growth(args: argparse.Namespace) -> int:
    failures = 0
    context = multiprocessing.get_context("fork")
    cases = (args.shape or shapes.SHAPES, args.to or FORMATS, args.schema or SCHEMAS)
    for shape, to, schema in itertools.product(*cases):
        with ProcessPoolExecutor(1, context) as pool:
            try:
                figures, faults = pool.submit(measure_growth, shape, to, schema).result()
            except Exception as error:
                figures, faults = "", [repr(error)]
        failures += bool(faults)
        verdict = "FAILED: " + ", ".join(faults) if faults else "ok"
        print(f"{shape:23} {to:8} {schema:7} {figures}  {verdict}", flush=True)
    return failures


def check_huge(args: argparse.Namespace) -> int:
    failures = 0
    ordinary = [name for name, shape in shapes.SHAPES.items() if shape.group == "ordinary"]
    for shape, to in itertools.product(args.shape or ordinary, args.to or ["markdown"]):
        make = [sys.executable, str(TOOLS / "shapes.py"), shape, args.size]
        convert = [sys.executable, "-m", "chowder", "convert", "--to", to]
        with subprocess.Popen(make, stdout=subprocess.PIPE) as source:
            child = subprocess.Popen(convert, stdin=source.stdout, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(child.pid, 0)
        peak, seconds = peak_megabytes(usage), usage.ru_utime + usage.ru_stime
        # Its one tag is past the size limit, so it must be refused.
        is_sound = status != 0 if shape == "base64-image" else status == 0 and peak < 64
        failures += not is_sound
        verdict = "ok" if is_sound else "FAILED"
        print(f"{shape:23} {to:8} {seconds:6.1f} s {peak:5.0f} MB  {verdict}", flush=True)
    return failures


def check_many(args: argparse.Namespace) -> int:
    peaks = []
    for number in range(1_000_000):
        page = (
            f"<title>{number}</title><h1 id=h{number} class=c{number}>Tides</h1><x-{number}>"
            f"<p style='top:{number}px'><b>Low<p>at</b> <a href=/{number}>dawn</a>"
            "<table><tr><td>é<td>&amp;</table><pre class=language-c>x</pre>"
        )
        chowder.convert(page.encode(), FORMATS[number % len(FORMATS)])
        if number % 100_000 == 99_999:
            peaks.append(peak_megabytes(resource.getrusage(resource.RUSAGE_SELF)))
    print("peak MB after each 100,000:", *(f"{peak:.1f}" for peak in peaks))
    return peaks[-1] > peaks[0] + 1


def main() -> int:
    checks = {"growth": check_growth, "huge": check_huge, "many": check_many}
    parser = argparse.ArgumentParser(description="Check the bounds on time, memory and output.")
    parser.add_argument("check", choices=checks)
    parser.add_argument("--shape", action="append", choices=shapes.SHAPES, metavar="NAME")
    parser.add_argument("--to", action="append", choices=FORMATS)
    parser.add_argument("--schema", action="append", choices=SCHEMAS)
    parser.add_argument("--size", default="1GB")
    args = parser.parse_args()
    failures = checks[args.check](args)
    print(f"{failures:d} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
