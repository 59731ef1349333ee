"""Score `filters.main_content` on the articles of ../shared, against their labelled text.

    python -m asv_benchmarks.score_main_content [--half tuning|held-out] [--peer] [--worst N]

Texts are compared as multisets of word 4-grams. Precision and recall are each averaged over
pages, and F1 is their harmonic mean. Sorted by name, the pages at even places are the tuning half.
"""

import argparse
import gzip
import json
import re
import time
from collections import Counter
from pathlib import Path
from statistics import fmean

import chowder

ARTICLES = Path(__file__).resolve().parents[2] / "shared/data/articles"
HALVES = {"tuning": slice(0, None, 2), "held-out": slice(1, None, 2), "all": slice(None)}


def read_articles(folder=ARTICLES):
    """[(name, page, labelled text)], sorted by name."""
    truth = json.loads((folder / "ground-truth.json").read_bytes())
    return [
        (name, gzip.decompress((folder / f"{name}.html.gz").read_bytes()), label["articleBody"])
        for name, label in sorted(truth.items())
    ]


def four_grams(text):
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[at : at + 4]) for at in range(max(len(words) - 3, bool(words))))


def precision_and_recall(found, expected):
    """Finding nothing scores 0 on both."""
    found, expected = four_grams(found), four_grams(expected)
    shared = (found & expected).total()
    return shared / max(found.total(), 1), shared / max(expected.total(), 1)


def averaged(scores):
    """F1, precision and recall."""
    precision, recall = (fmean(column) for column in zip(*scores, strict=True))
    return 2 * precision * recall / (precision + recall), precision, recall


def chowder_text(page):
    return chowder.convert(page, "text", main_content=True)


def trafilatura_text(page):
    import trafilatura

    return trafilatura.extract(page, include_comments=False) or ""


def report(extract, articles, halves, worst):
    extract(articles[0][1])  # Imports are not timed.
    began = time.process_time()
    texts = [extract(page) for _, page, _ in articles]
    print(f"{extract.__name__}: {len(texts)} pages in {time.process_time() - began:.2f} s")
    scores = [
        precision_and_recall(text, expected)
        for text, (_, _, expected) in zip(texts, articles, strict=True)
    ]
    for half in halves:
        f1, precision, recall = averaged(scores[HALVES[half]])
        print(f"  {half:9} F1 {f1:.3f}  precision {precision:.3f}  recall {recall:.3f}")
    tuning = list(zip(scores, articles, strict=True))[HALVES["tuning"]]
    for (precision, recall), (name, _, _) in sorted(tuning, key=lambda row: sum(row[0]))[:worst]:
        print(f"    {name[:8]}  precision {precision:.2f}  recall {recall:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--half", choices=HALVES, help="report this part alone")
    parser.add_argument("--peer", action="store_true", help="score and time trafilatura too")
    parser.add_argument("--worst", type=int, default=0, help="list the worst of the tuning half")
    args = parser.parse_args()
    articles = read_articles()
    for extract in [chowder_text, trafilatura_text][: 1 + args.peer]:
        report(extract, articles, [args.half] if args.half else HALVES, args.worst)


if __name__ == "__main__":
    main()
