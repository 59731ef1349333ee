"""Time `chowder tagsoup` against TagSoup's jar on the articles, both warm, in CPU time.

    python -m asv_benchmarks.race_tagsoup [FLAG ...]

Each command runs with the pages listed twice and listed eight times. The difference leaves out
start-up and the JVM's warming.
"""

import gzip
import math
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ARTICLES = Path(__file__).resolve().parents[2] / "shared/data/articles"
COMMANDS = {
    "chowder": [sys.executable, "-m", "chowder", "tagsoup"],
    "TagSoup": ["java", "-XX:+UseSerialGC", "-jar", "/usr/share/java/tagsoup.jar"],
}
FEW, MANY = 2, 8
ROUNDS = 2


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    flags = ["--encoding=utf-8", "--output-encoding=utf-8", *sys.argv[1:]]
    with tempfile.TemporaryDirectory() as folder:
        pages = {Path(folder, path.stem): path for path in ARTICLES.glob("*.html.gz")}
        size = sum(
            page.write_bytes(gzip.decompress(path.read_bytes())) for page, path in pages.items()
        )
        names = list(map(str, pages))
        runs = [(name, passes) for name in COMMANDS for passes in (FEW, MANY)]
        best = dict.fromkeys(runs, math.inf)
        for name, passes in runs * ROUNDS:
            seconds = cpu_seconds([*COMMANDS[name], *flags, *names * passes])
            best[name, passes] = min(best[name, passes], seconds)
    for name in COMMANDS:
        seconds = (best[name, MANY] - best[name, FEW]) / (MANY - FEW)
        print(f"{name}: {size / seconds / 1e6:.1f} MB/s")


if __name__ == "__main__":
    main()
