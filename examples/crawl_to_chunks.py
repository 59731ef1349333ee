"""Turn a crawl into JSON Lines of chunks to embed: main content only, and no chunk twice.

python examples/crawl_to_chunks.py crawl.warc.gz pages/ > chunks.jsonl
"""

import argparse
import hashlib
import json
import sys
from collections.abc import Iterator

import chowder
from chowder import crawl


def passages(inputs: list[str], size: int, jobs: int | None) -> Iterator[dict[str, object]]:
    pipeline = chowder.Pipeline(main_content=True, links="text", images="alt")
    seen: set[bytes] = set()
    for record in crawl.convert(inputs, pipeline, chunk=size, jobs=jobs):
        if record.get("error"):
            print(f"{record['id']}: {record['error']}", file=sys.stderr)
            continue
        text = record["text"]
        digest = hashlib.sha256(text.encode()).digest()
        if text and digest not in seen:
            seen.add(digest)
            yield {
                "id": f"{record['id']}#{record['chunk']}",
                "url": record["section_url"],
                "section": " > ".join(record["headings"]),
                "text": text,
            }


def main() -> None:
    parser = argparse.ArgumentParser(description="Cut the main content of a crawl into chunks.")
    parser.add_argument("inputs", nargs="+", help="WARC, JSON Lines or Parquet files, or folders")
    parser.add_argument("--size", type=int, default=1000, help="the most characters in a chunk")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    args = parser.parse_args()
    for passage in passages(args.inputs, args.size, args.jobs):
        print(json.dumps(passage))


if __name__ == "__main__":
    main()
