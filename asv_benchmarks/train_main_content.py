"""Train the model of `filters.main_content` on WCXB, and score it by cross-validation.

    python -m asv_benchmarks.train_main_content [--no-score]

It writes chowder/filters/_main_content/model.json. No site is on both sides of a fold, and a page
is scored on what `chowder.convert` gives, by the F1 of its bag of words, as WCXB's authors do.
"""

import argparse
import codecs
import gzip
import json
import random
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, takewhile
from pathlib import Path
from statistics import fmean
from unittest import mock

import lightgbm
import numpy as np

import chowder
from chowder import End, Start, Text, filters
from chowder._core.urls import host_of
from chowder._metadata.collect import collect_declarations
from chowder.filters import _main_content as content
from chowder.filters._main_content.model import WIDTHS, Features, Forest, Model
from chowder.filters._main_content.rules import KINDS
from chowder.limits import DEFAULT_LIMITS

WCXB = Path(__file__).resolve().parents[2] / "shared/data/wcxb"
COMMON = {"num_threads": 1, "deterministic": True, "force_col_wise": True, "verbose": -1, "seed": 1}
PASSAGES = COMMON | {
    "num_leaves": 16,
    "max_bin": 31,
    "min_data_in_leaf": 100,
    "lambda_l2": 50,
    "feature_fraction": 0.5,
    "feature_fraction_bynode": 0.25,
    "num_iterations": 200,
    "learning_rate": 0.08,
}
PAGES = COMMON | {
    "objective": "multiclass",
    "num_class": len(KINDS),
    "boost_from_average": False,
    "num_leaves": 5,
    "max_bin": 31,
    "min_data_in_leaf": 15,
    "lambda_l2": 5,
    "feature_fraction": 0.3,
    "num_iterations": 30,
    "learning_rate": 0.25,
}
FOLDS = 5
ROWS_PER_PAGE = 150
# How often the labels are taken to add a passage wrongly, and to leave one out.
WRONGLY_IN, WRONGLY_OUT = 0.06, 0.15
LANDMARKS = ("article", "aside", "footer", "header", "main", "nav", "section")


@dataclass
class Page:
    name: str
    site: str
    kind: str
    html: str
    labels: dict

    @property
    def text(self):
        return self.labels.get("main_content") or ""


def read_pages(folder=WCXB):
    for path in sorted((folder / "ground-truth").glob("*.json")):
        record = json.loads(path.read_bytes())
        html = gzip.decompress((folder / "html" / f"{path.stem}.html.gz").read_bytes()).decode()
        kind = record["_internal"]["page_type"]["primary"]
        yield Page(path.stem, site_of(record["url"] or ""), kind, html, record["ground_truth"])


def site_of(url):
    """The name that was registered: `example` for both forum.example.com and example.co.uk."""
    *_, before, name, _ = ["", "", *host_of(url).split(".")]
    return before if name in ("ac", "co", "com", "edu", "gov", "net", "org") else name


def words_of(text):
    return re.findall(r"\w+", text.lower())


def f1(text, expected):
    found, wanted = Counter(words_of(text)), Counter(words_of(expected))
    return 2 * (found & wanted).total() / size if (size := found.total() + wanted.total()) else 1.0


# Examples.


def rot13(text):
    return codecs.encode(text, "rot13")


def disguised(events, expected, seed):
    """The page as if it were older, or in another language, so that no one sign is leant on."""
    chance = random.Random(seed).random
    is_old, is_nameless, is_foreign = chance() < 0.7, chance() < 0.4, chance() < 0.6

    def changed(event):
        if type(event) is Text:
            return Text(rot13(event.text)) if is_foreign and not event.text.isspace() else event
        if type(event) not in (Start, End):
            return event
        name = "div" if is_old and event.name in LANDMARKS else event.name
        if type(event) is End:
            return event if name == event.name else End(name)
        attrs = dict(event.attrs)
        if is_old and name in ("script", "link"):
            attrs = {}
        for key in ("role", "itemprop", "property") if is_old else ():
            attrs.pop(key, None)
        for key in attrs.keys() & {"class", "id"} if is_nameless else ():
            attrs[key] = rot13(attrs[key])
        return event.replace(name=name, attrs=attrs)

    return list(map(changed, events)), rot13(expected) if is_foreign else expected


class Labelled:
    """A page's blocks, and which of its passages are in its labelled text."""

    def __init__(self, page):
        self.events = list(prepared(chowder.stream(page.html)))
        self.tree = tree = tree_of(self.events)
        passages = tree.passages if tree else []
        shares = shares_labelled([words_of(tree.text_of(each)) for each in passages], page.text)
        self.wanted = [each for each, share in zip(passages, shares, strict=True) if share > 0.5]

    def holder(self):
        """The innermost element with most of that text."""
        sizes = Counter()
        for block in self.wanted:
            size = block.size
            while (block := block.parent) is not None:
                sizes[block] += size
        most = [block for block, size in sizes.items() if size > 0.8 * max(sizes.values())]
        return max(most, key=lambda block: block.number)


def crowded(story, others, seed):
    """A short story among other pages' teasers and posts, as on a news portal. WCXB has few."""
    rng = random.Random(seed)
    tree, body = story.tree, list(story.tree.events)
    room, lines = rng.choice([400, 800, 1500, 3000]), []
    for passage in story.wanted:
        if room > 0:
            lines.append(tree.text_of(passage))
            room -= passage.size
        else:
            body[passage.first + 1 : passage.last] = [None] * (passage.last - passage.first - 1)
    around = story.holder()
    while around.parent and tree.title and not around.holds(tree.title):
        around = around.parent
    places = []
    for _ in others:
        around = around.parent or around
        places.append(around.last)
    for place, other in zip(places[::-1], others, strict=True):
        holder = other.holder()
        body[place:place] = other.tree.events[max(holder.first, 0) : holder.last + 1]
    head = takewhile(lambda event: type(event) is not Start or event.name != "body", story.events)
    return [*head, Start("body"), *filter(None, body), End("body"), End("html")], "\n".join(lines)


def prepared(events):
    events = collect_declarations(events, DEFAULT_LIMITS)
    return filters.normalize(filters.absolute_urls(events))


def tree_of(events):
    """What the filter would weigh, or None for an empty body."""
    trees = []
    with mock.patch.object(content.MainContent, "chosen", lambda _, tree: trees.append(tree) or []):
        list(filters.main_content(events))
    return trees[0] if trees else None


def shares_labelled(passages, expected):
    """For each passage's words, the share that is in the expected text, each used only once.

    Long runs of matching trigrams go first, so that a heading's twin in a menu gets nothing.
    """
    words = [word for passage in passages for word in passage]
    wanted = words_of(expected)
    left = Counter(zip(wanted, wanted[1:], wanted[2:], strict=False))
    grams = list(zip(words, words[1:], words[2:], strict=False))
    edges = np.flatnonzero(np.diff([0, *(gram in left for gram in grams), 0])).reshape(-1, 2)
    found = np.zeros(len(words))
    for first, after in sorted(edges.tolist(), key=lambda run: run[0] - run[1]):
        for at in range(first, after):
            if left[grams[at]]:
                left[grams[at]] -= 1
                found[at : at + 3] = 1
    lines = Counter(tuple(words_of(line)) for line in expected.splitlines())
    ends = np.cumsum([len(passage) for passage in passages])
    shares = [
        found[end - len(passage) : end].sum() / max(len(passage), 1)
        for passage, end in zip(passages, ends, strict=True)
    ]
    lines.subtract(tuple(each) for each, share in zip(passages, shares, strict=True) if share == 1)
    for place, passage in enumerate(passages):
        is_near = max(shares[max(place - 3, 0) : place + 4]) > 0.5
        if 0 < len(passage) < 3 and is_near and lines[tuple(passage)] > 0:
            lines[tuple(passage)] -= 1
            shares[place] = 1
    return np.array(shares)


class Example:
    """A page's features, with a sample of its passages drawn by their effect on its F1."""

    def __init__(self, page, tree, expected, weight):
        self.site, self.kind = page.site, KINDS.index(page.kind)
        self.features = Features(tree)
        passages = [words_of(tree.text_of(passage)) for passage in tree.passages]
        shares = shares_labelled(passages, expected)
        sizes = np.array([len(passage) for passage in passages])
        # Where the labelled text is not on the page, its passages teach nothing.
        weight *= min(1, shares @ sizes / max(len(words_of(expected)), 1)) ** 2
        weights = (sizes + 2) ** 0.8
        weights = weights / max(shares @ weights + 0.05 * weights.sum(), weights.sum() / 1.5, 100)
        chances = np.minimum(1, weights / weights.sum() * ROWS_PER_PAGE)
        draws = np.random.default_rng(zlib.crc32(page.name.encode())).random(len(chances))
        self.drawn = np.flatnonzero(draws < chances)
        self.shares = shares[self.drawn]
        self.weights = (weights / chances)[self.drawn] * weight * 100
        self.rows = np.frombuffer(b"".join(map(self.features.row, self.drawn)), np.uint8)
        tree.events.clear()


def versions_of(page, donors):
    """Its events, the text that is expected of them, and their weight."""
    yield prepared(chowder.stream(page.html)), page.text, 1
    own = Labelled(page)
    yield *disguised(own.events, page.text, page.name), 0.5
    rng = random.Random(page.name)
    if page.kind == "article" and own.wanted and own.tree.title and rng.random() < 0.6:
        others = map(Labelled, rng.sample(donors, rng.randrange(3)))
        others = [other for other in others if other.wanted]
        yield *disguised(*crowded(own, others, page.name), f"{page.name} crowded"), 0.25


def examples_of(pages):
    for page in pages:
        # Pages are only joined within a fold, so that no site is on both sides of one.
        donors = [each for each in pages if each.kind in ("listing", "forum")]
        donors = [each for each in donors if fold_of(each.site) == fold_of(page.site)]
        for events, expected, weight in versions_of(page, donors) if page.text else ():
            if expected and (tree := tree_of(events)) and tree.passages:
                yield Example(page, tree, expected, weight)


# Training.


def exported(booster):
    """Each tree as its splits, in the order in which they were made, and its leaves' values."""
    trees = []
    for tree in booster.dump_model()["tree_info"]:
        splits, values, waiting = {}, {}, [(tree["tree_structure"], 0)]
        while waiting:
            node, leaf = waiting.pop()
            if "split_index" in node:
                splits[node["split_index"]] = [leaf, node["split_feature"], int(node["threshold"])]
                waiting += (
                    (node["left_child"], leaf),
                    (node["right_child"], node["split_index"] + 1),
                )
            else:
                values[leaf] = round(1000 * node["leaf_value"])
        trees.append([[part[key] for key in sorted(part)] for part in (splits, values)])
    return trees


def train(examples):
    rows = np.concatenate([each.rows for each in examples]).reshape(-1, WIDTHS[0])
    shares = np.concatenate([each.shares for each in examples])
    weights = np.concatenate([each.weights for each in examples])

    def noisy_log_loss(scores, _):
        """Its gradient and curvature. A label that is far off pulls less than one that is near."""
        clean, span = 1 / (1 + np.exp(-scores)), 1 - WRONGLY_IN - WRONGLY_OUT
        seen, slope = WRONGLY_IN + span * clean, span * clean * (1 - clean)
        factor = weights * slope / (seen * (1 - seen))
        return factor * (seen - shares), factor * slope

    data = lightgbm.Dataset(rows.astype(np.float32), shares)
    passages = exported(lightgbm.train(PASSAGES | {"objective": noisy_log_loss}, data))
    forest = Forest(passages, WIDTHS[0])
    for each in examples:
        each.features.weigh(forest)
    rows = np.array([list(each.features.page_row()) for each in examples], np.float32)
    kinds = exported(
        lightgbm.train(PAGES, lightgbm.Dataset(rows, [each.kind for each in examples]))
    )
    return {"passages": passages, "kinds": [kinds[at :: len(KINDS)] for at in range(len(KINDS))]}


def fold_of(site):
    return zlib.crc32(f"outer {site}".encode()) // 7 % FOLDS


# Scoring.


def results(pages, forests):
    """Each page with its F1, and the kind and confidence in its metadata."""
    model = Model(forests)
    with mock.patch.object(content, "trained_model", lambda: model):
        for page in pages:
            found = chowder.Metadata()
            text = chowder.convert(page.html, "text", main_content=True, metadata=found)
            yield page, f1(text, page.text), found.page_type, found.confidence or 0


def report_line(name, scores):
    poor = sum(score < 0.5 for score in scores)
    print(f"{name:20} {len(scores):5} pages  F1 {fmean(scores or [0]):.4f}  {poor:3} under 0.5")


def report(scored):
    for kind in (*KINDS, "all"):
        report_line(kind, [score for page, score, *_ in scored if kind in (page.kind, "all")])
    for least, most in pairwise([0, 0.7, 0.8, 0.9, 0.95, 2]):
        scores = [score for _, score, _, confidence in scored if least <= confidence < most]
        report_line(f"confidence from {least}", scores)
    print(f"The kind is right on {fmean(page.kind == kind for page, _, kind, _ in scored):.1%}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--no-score", action="store_true", help="skip the cross-validation")
    args = parser.parse_args()
    pages = list(read_pages())
    examples = list(examples_of(pages))
    Path(content.MODEL_PATH).write_text(json.dumps(train(examples), separators=(",", ":")) + "\n")
    if not args.no_score:
        scored = []
        for fold in range(FOLDS):
            forests = train([each for each in examples if fold_of(each.site) != fold])
            scored += results([page for page in pages if fold_of(page.site) == fold], forests)
        report(scored)


if __name__ == "__main__":
    main()
