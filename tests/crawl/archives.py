"""Small crawls, and ways to run the command on them."""

import gzip
import io
import json
import os
import random
import subprocess
import sys

from chowder import cli, crawl
from chowder._inputs.compression import zstd
from tests.shared import PROJECT

HTML = "Content-Type: text/html; charset=utf-8"
LAYOUTS = {
    "warc": lambda records: b"".join(records),
    "warc.gz": lambda records: b"".join(gzip.compress(each, mtime=0) for each in records),
    "warc.zst": lambda records: b"".join(map(zstd_frame, records)),
    "whole.warc.gz": lambda records: gzip.compress(b"".join(records), mtime=0),
    "whole.warc.zst": lambda records: zstd_frame(b"".join(records)),
}


def zstd_frame(data):
    return zstd.compress(data, options={zstd.CompressionParameter.checksum_flag: 1})


def record(block, url="http://example.com/", kind="response", *, headers=(), length=None):
    content_type = "application/http; msgtype=response" if kind == "response" else "text/html"
    fields = {
        "WARC-Type": kind,
        "WARC-Record-ID": f"<urn:test:{url}>",
        "WARC-Target-URI": url,
        "WARC-Date": "2024-05-06T07:08:09Z",
        "Content-Type": content_type,
        **dict(headers),
        "Content-Length": len(block) if length is None else length,
    }
    header = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"WARC/1.1\r\n{header}\r\n".encode() + block + b"\r\n\r\n"


def http(body, *headers, status=200):
    return "\r\n".join([f"HTTP/1.1 {status} X", *headers, "", ""]).encode() + body


def words(number, count=60):
    chance = random.Random(number)
    return f"page{number} " + " ".join(f"w{chance.getrandbits(30):x}" for _ in range(count))


def url(number):
    return f"http://example.com/{number}"


def responses(numbers, count=60):
    return [record(http(f"<p>{words(n, count)}".encode(), HTML), url(n)) for n in numbers]


def save(folder, records, layout="warc.gz", name="crawl"):
    path = folder / f"{name}.{layout}"
    path.write_bytes(LAYOUTS[layout](records))
    return path


def rows(numbers, count=60):
    return [{"url": url(n), "html": f"<p>{words(n, count)}"} for n in numbers]


def json_lines(rows):
    return b"".join(json.dumps(row).encode() + b"\n" for row in rows)


def parquet(rows, **options):
    import pyarrow.parquet

    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file, **options)
    return file.getvalue()


def tree(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def converted(*arguments, **options):
    return list(crawl.convert(*arguments, **options))


def texts(records):
    return [each["text"].strip() for each in records if "error" not in each]


def errors(records):
    return [each["error"] for each in records if "error" in each]


def lines(path):
    data = path.read_bytes()
    unpack = {".gz": gzip.decompress, ".zst": zstd.decompress}.get(path.suffix, bytes)
    return [json.loads(line) for line in unpack(data).splitlines()]


def contents(folder):
    """Every file below `folder` but the saved state, as {relative name: bytes}."""
    files = (path for path in folder.rglob("*") if path.is_file() and ".resume" not in path.name)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def main(*arguments):
    """Run the command in this process."""
    return cli.main(["convert", *map(str, arguments)])


def start(*arguments, prelude="", **options):
    """Start the command in a process of its own, after the Python statements in `prelude`."""
    program = f"{prelude}\nimport sys, chowder.cli\nsys.exit(chowder.cli.main())"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [sys.executable, "-c", program, "convert", *map(str, arguments)],
        env=environment(),
        **pipes | options,
    )


def environment():
    path = os.pathsep.join(filter(None, [str(PROJECT), os.environ.get("PYTHONPATH")]))
    return {**os.environ, "PYTHONPATH": path}


def run(*arguments, given=b"", **options):
    process = start(*arguments, **options)
    output, messages = process.communicate(given, timeout=120)
    return process.returncode, output, messages.decode()
