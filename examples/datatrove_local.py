"""Convert a folder of crawl files with datatrove, on this machine.

    python examples/datatrove_local.py crawl/ pages/ --tasks 8 --workers 2

Each task takes a share of the files and writes pages/data/NNNNN.jsonl.gz. Run it again after a
stop, and finished tasks are skipped. The Ray example runs these same steps.
"""

import argparse
from typing import Any

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.writers import JsonlWriter

import chowder
from chowder.crawl.datatrove import ChowderConverter, ChowderReader


def steps(crawl: str, output: str) -> list[Any]:
    failed = JsonlWriter(f"{output}/failed")
    return [
        ChowderReader(crawl),
        ChowderConverter(chowder.Pipeline("markdown"), exclusion_writer=failed),
        JsonlWriter(f"{output}/data"),
    ]


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser()
    parser.add_argument("crawl", help="a folder, or a URL such as s3://bucket/prefix")
    parser.add_argument("output", help="a folder or a URL")
    parser.add_argument("--tasks", type=int, default=2, help="at most one for each file")
    parser.add_argument("--workers", type=int, default=2, help="how many tasks run at once")
    return parser


if __name__ == "__main__":
    args = make_parser().parse_args()
    LocalPipelineExecutor(
        steps(args.crawl, args.output),
        tasks=args.tasks,
        workers=args.workers,
        logging_dir=f"{args.output}/logs",
    ).run()
