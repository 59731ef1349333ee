"""Check that the filters take linear time and flat memory.

    python -m asv_benchmarks.filter_bounds selectors|visitors|metadata|content|schemas|memory

selectors, visitors: on each awkward shape, ten times the input costs at most 15 times the CPU.
    As in `timeit`, the cycle collector is off: its full passes begin between the two sizes.
metadata, content, schemas: the same for 1 and 10 MB of the tests' shapes for each, collector on.
memory: each filter, in a process of its own, passes a 200 MB document in under 64 MB.
"""

import argparse
import gc
import itertools
import multiprocessing
import resource
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from types import SimpleNamespace

import chowder
from asv_benchmarks.bounds import MB, peak_megabytes, shapes
from chowder import filters, tree
from tests.filters.main_content import shapes as content_shapes
from tests.metadata.shapes import SHAPES as METADATA_SHAPES
from tests.tagsoup.shapes import SHAPES as SCHEMA_SHAPES

# Each makes a page of about so many elements.
SHAPES: dict[str, Callable[[int], str]] = {
    "wide": lambda n: "<div>" + "<p class=a>x</p>" * n + "<b>y</b></div>",
    "alternating": lambda n: "<h2>x</h2><p><a href=/>y</a></p>" * (n // 3),
    "many-types": lambda n: "".join(f"<x-{n}-{i}>x</x-{n}-{i}>" for i in range(n)),
    "past-depth-limit": lambda n: "<div>x" * n + "<b>y</b>",
    "towers": lambda n: ("<div><p>x</p>" * 250 + "<b>y</b>" + "</div>" * 250) * (n // 500),
    "deep-then-wide": lambda n: "<div>" * 200 + "<p><a href=/>x</a></p>" * (n // 2),
    "lists": lambda n: ("<ul><li>x" * 10 + "</ul>" * 10) * (n // 20),
    "table": lambda n: "<table>" + "<tr><td>x<td><b>y</b>" * (n // 4),
}
SELECTORS = [
    "div div div div b",
    "p ~ p ~ p ~ p ~ b",
    "* + * + * + * + *",
    "div:has(div div b)",
    ":has(~ * ~ b)",
    ":has(i) *, :has(~ i) ~ *",
    ":has(:has(+ * > a))",
    ":not(:has(> :last-child)) ~ *",
    ":nth-last-child(odd)",
    ":nth-last-child(500)",
    ":nth-last-of-type(2n) > :only-of-type",
    ":nth-child(even of :has(~ b))",
    ":nth-last-child(3 of :nth-last-child(odd))",
]


def bracketed(context: object, *arguments: object) -> object:
    return {"custom": f"[{arguments[-1]}]"}


VISITORS = {
    "start": SimpleNamespace(visit_element_start=lambda c: None),
    "end": SimpleNamespace(visit_element_end=lambda c: None),
    "text": SimpleNamespace(visit_text=bracketed),
    "parts": SimpleNamespace(
        visit_link=bracketed, visit_list_item=bracketed, visit_table_row=bracketed
    ),
    "preserve": SimpleNamespace(
        visit_element_start=lambda c: None if c.tag_name == "div" else "preserve_html"
    ),
    # The outputs alone come to the page's size times its depth.
    "output": SimpleNamespace(visit_element_end=lambda c, output: None),
}
FILTERS: dict[str, list[object]] = {
    "select": ["p, tr:last-child"],
    "drop": ["a, p:has(em)"],
    "unwrap": ["p:last-child, a"],
    "empty": ["li:nth-last-child(2)"],
    "rename": ["p", "div"],
    "set_attrs": ["a", {"rel": "nofollow"}],
    "drop_attrs": ["*", "class"],
    "edit": ["h2, tr", tree.Element.clear],
    "subtrees": ["h2, tr"],
    "rewrite_urls": [lambda url, *place: url],
    "absolute_urls": ["https://example.org/"],
    "linkify": [],
    "collapse_whitespace": [],
    "prune_empty": [],
    "drop_comments": [],
    "normalize": [],
    "preset": ["strict"],
    "sanitize": [],
    "visit": [SimpleNamespace(visit_text=bracketed, visit_heading=bracketed)],
    "checked": [],
}


def cpu_seconds(job: Callable[[], object], collects: bool = False) -> float:
    times = []
    for _ in range(3):
        gc.collect()
        if not collects:
            gc.disable()
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
        gc.enable()
        if times[-1] > 1:
            break
    return min(times)


def is_linear(label: str, shape: str, job: Callable[[str], object], count: int) -> bool:
    # The large first, so that both find the table of interned names as full as it will get.
    large, small = (cpu_seconds(partial(job, SHAPES[shape](n))) for n in (10 * count, count))
    return judged(label, shape, large, small)


def is_linear_in_bytes(
    label: str, shape: str, make: Callable[[int], str | bytes], job: Callable[..., object]
) -> bool:
    large, small = (cpu_seconds(partial(job, make(size)), True) for size in (10 * MB, MB))
    return judged(label, shape, large, small)


def judged(label: str, shape: str, large: float, small: float) -> bool:
    verdict = "ok" if large <= 15 * small else "FAILED"
    print(f"{shape:17} {label:50} {large:7.3f} s {large / small:5.1f} x  {verdict}", flush=True)
    return verdict == "ok"


def in_stream(selector: str, page: str) -> None:
    deque(filters.unwrap(chowder.stream(page), selector), maxlen=0)


def in_tree(selector: str, page: str) -> None:
    chowder.parse(page).query(selector)


def check_selectors() -> list[bool]:
    cases = itertools.product(SHAPES, SELECTORS, (in_stream, in_tree))
    return [
        is_linear(f"{job.__name__} {selector}", shape, partial(job, selector), 5000)
        for shape, selector, job in cases
    ]


def check_visitors() -> list[bool]:
    return [
        is_linear(name, shape, chowder.Pipeline(visitor=VISITORS[name]).convert, 3000)
        for shape, name in itertools.product(SHAPES, VISITORS)
    ]


def all_metadata(page: str) -> object:
    return chowder.extract_metadata(page).to_dict()


def check_metadata() -> list[bool]:
    return [
        is_linear_in_bytes("metadata", *shape, all_metadata) for shape in METADATA_SHAPES.items()
    ]


def check_content() -> list[bool]:
    job = chowder.Pipeline("text", main_content=True).convert
    return [
        is_linear_in_bytes("main content", shape, partial(content_shapes.page, shape), job)
        for shape in content_shapes.SHAPES
    ]


def check_schemas() -> list[bool]:
    return [
        is_linear_in_bytes(schema, *shape, chowder.Pipeline("xml", schema=schema).convert)
        for shape, schema in itertools.product(SCHEMA_SHAPES.items(), ("tagsoup", "xml"))
    ]


def peak_of(name: str, shape: str) -> float:
    events = chowder.stream(shapes.SHAPES[shape](200 * MB))
    deque(getattr(filters, name)(events, *FILTERS[name]), maxlen=0)
    return peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))


def check_memory() -> list[bool]:
    results = []
    for name in FILTERS:
        shape = "table-report" if name == "subtrees" else "article"
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
            peak = pool.submit(peak_of, name, shape).result()
        results.append(peak < 64)
        print(f"{name:20} {shape:13} {peak:5.0f} MB  {'ok' if peak < 64 else 'FAILED'}", flush=True)
    return results


def main() -> int:
    checks = {
        "selectors": check_selectors,
        "visitors": check_visitors,
        "metadata": check_metadata,
        "content": check_content,
        "schemas": check_schemas,
        "memory": check_memory,
    }
    parser = argparse.ArgumentParser(description="Check the filters' time and memory.")
    parser.add_argument("check", choices=checks)
    results = checks[parser.parse_args().check]()
    print(f"{results.count(False)} of {len(results)} failed")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
