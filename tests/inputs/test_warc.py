"""Which records of a WARC file become pages, and what their payloads decode to."""

import base64
import gzip
import hashlib
import io
import json
import random
import tracemalloc
import zlib

import brotli
import pytest

import chowder
from chowder import crawl
from chowder._inputs.compression import zstd
from tests.crawl.archives import (
    HTML,
    LAYOUTS,
    converted,
    errors,
    http,
    record,
    responses,
    save,
    texts,
    url,
    words,
)
from tests.shared import shared_path

TEXT = "café " + words(1, 400)
PAGE = f"<html><p>{TEXT}</p>".encode()


def chunked(body, size=50, newline=b"\r\n", extension=b""):
    parts = [body[at : at + size] for at in range(0, len(body), size)] + [b""]
    return b"".join(b"%x%s%s%s%s" % (len(p), extension, newline, p, newline) for p in parts)


def raw_deflate(body):
    return zlib.compress(body, wbits=-15)


CODINGS = {
    "identity": bytes,
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "Deflate": raw_deflate,
    "br": brotli.compress,
    "zstd": zstd.compress,
}


def one(tmp_path, block, **options):
    (found,) = converted(save(tmp_path, [record(block)]), **options)
    return found


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_pages(tmp_path, layout):
    path = save(tmp_path, responses(range(5)), layout).rename(tmp_path / "unnamed")
    found = converted(path)
    assert texts(found) == [words(n) for n in range(5)]
    assert [each["url"] for each in found] == [url(n) for n in range(5)]


@pytest.mark.parametrize("layout", ["warc", "warc.gz", "warc.zst"])
def test_offsets_are_where_records_start_in_the_file(tmp_path, layout):
    records = responses(range(4))
    found = converted(save(tmp_path, records, layout))
    assert [each["offset"] for each in found] == [
        len(LAYOUTS[layout](records[:n])) for n in range(4)
    ]


@pytest.mark.parametrize("compressed", [False, True])
def test_zstd_dictionary(tmp_path, compressed):
    records = responses(range(300))
    dictionary = zstd.train_dict(records, 4096)
    stored = zstd.compress(dictionary.dict_content) if compressed else dictionary.dict_content
    frames = [zstd.compress(each, zstd_dict=dictionary) for each in records]
    path = tmp_path / "crawl"
    path.write_bytes(b"".join([b"]*M\x18", len(stored).to_bytes(4, "little"), stored, *frames]))
    assert texts(converted(path, jobs=2)) == [words(n) for n in range(300)]


@pytest.mark.parametrize("label", [*CODINGS, "UTF-8", None])
@pytest.mark.parametrize("coding", CODINGS)
def test_content_decides_over_its_label(tmp_path, coding, label):
    headers = [f"Content-Encoding: {label}"] if label else []
    found = one(tmp_path, http(CODINGS[coding](PAGE), HTML, *headers))
    assert found["text"].strip() == TEXT
    assert "warnings" not in found


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (chunked(PAGE), ["Transfer-Encoding: Chunked"]),
        (chunked(PAGE), []),
        (PAGE, ["Transfer-Encoding: chunked"]),
        (chunked(PAGE, newline=b"\n", extension=b" ;a=b"), ["Transfer-Encoding: chunked"]),
        (chunked(PAGE)[:-2] + b"Trailer: x\r\n\r\n", ["Transfer-Encoding: chunked"]),
        (chunked(gzip.compress(PAGE)), ["Transfer-Encoding: gzip, chunked"]),
        (chunked(brotli.compress(PAGE)), ["Transfer-Encoding: chunked", "Content-Encoding: br"]),
        (gzip.compress(gzip.compress(PAGE)), ["Content-Encoding: gzip"]),
        (brotli.compress(zlib.compress(PAGE)), ["Content-Encoding: deflate, br"]),
        (gzip.compress(PAGE[:99]) + gzip.compress(PAGE[99:]) + b"\n<!-- x -->", []),
        (PAGE, ["Set-Cookie: " + "x" * 100_000]),
    ],
    ids=range(11),
)
def test_payloads_as_stored(tmp_path, body, headers):
    found = one(tmp_path, http(body, HTML, *headers))
    assert found["text"].strip() == TEXT
    assert "warnings" not in found


@pytest.mark.parametrize("start", ["0", "12", "face"])
def test_a_first_line_that_looks_like_a_chunk_size_is_text(tmp_path, start):
    found = one(tmp_path, http(f"{start}\r\n".encode() + PAGE, HTML))
    assert found["text"].split() == [start, *TEXT.split()]


@pytest.mark.parametrize("coding", [*CODINGS, "chunked"])
def test_a_cut_payload_gives_its_start_and_a_warning(tmp_path, coding):
    text = words(1, 40_000)
    body = {**CODINGS, "chunked": chunked}[coding](f"<p>{text}".encode())
    header = f"{'Transfer' if coding == 'chunked' else 'Content'}-Encoding: {coding}"
    block = http(body[: len(body) * 3 // 4], HTML, header, f"Content-Length: {len(body)}")
    found = one(tmp_path, block)
    assert text.startswith(found["text"].strip())
    assert len(found["text"]) > len(text) // 2
    assert found["warnings"] == ["truncated: the stored payload ends early"]


@pytest.mark.parametrize("coding", ["gzip", "br", "deflate"])
def test_a_corrupt_payload_is_an_error(tmp_path, coding):
    body = CODINGS[coding](PAGE)
    found = one(tmp_path, http(body[:12] + bytes(30) + body[42:], f"Content-Encoding: {coding}"))
    assert found["error"] == f"payload: the {coding} content cannot be decompressed"


@pytest.mark.parametrize(
    "head",
    [
        "HTTP/1.0 200\nContent-type:TEXT/HTML;Charset='KOI8-R'\n\n",
        'HTTP/2  200 \r\ncontent-type: text/html;\r\n charset="koi8-r"\r\n\r\n',
        "HTTP/1.1 100 Go\r\n\r\nHTTP/1.1 200 OK\r\nContent-Type: text/html; charset=koi8-r\r\n\r\n",
        "HTTP/1.1 200 é\r\nContent-Type: a/b; charset=koi8-r\r\nContent-Type: text/html\r\n\r\n",
    ],
)
def test_the_http_charset_reaches_the_parser(tmp_path, head):
    body = "<meta charset=windows-1251><p>Да".encode("koi8-r")
    assert one(tmp_path, head.encode("latin-1") + body)["text"] == "Да\n"


def test_the_users_encoding_comes_before_the_http_charset(tmp_path):
    pipeline = chowder.Pipeline(encoding="koi8-r")
    assert one(tmp_path, http("Да".encode("koi8-r"), HTML), pipeline=pipeline)["text"] == "Да\n"


def test_links_resolve_against_the_records_url(tmp_path):
    path = save(tmp_path, [record(http(b"<a href=../b>b</a>", HTML), "<http://e.test/x/y/z>")])
    (found,) = converted(path)
    assert (found["url"], found["text"]) == ("http://e.test/x/y/z", "[b](http://e.test/x/b)\n")


def test_xhtml_is_read_as_xml(tmp_path):
    page = (
        b'<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a"/></head>'
        b"<body><p>caf&eacute; <![CDATA[au]]> lait</p></body></html>"
    )
    (tmp_path / "page.xhtml").write_bytes(page)
    served = one(tmp_path, http(page, "Content-Type: application/xhtml+xml"))
    assert texts([served, *converted(tmp_path / "page.xhtml")]) == ["café au lait"] * 2


def mixed_records():
    return [
        record(b"software: x", kind="warcinfo"),
        record(b"GET / HTTP/1.1\r\n\r\n", kind="request"),
        record(http(b"<p>ok", HTML)),
        record(b"<p>resource", kind="resource"),
        record(http(b"<p>gone", HTML, status=404)),
        record(http(b"<p>moved", HTML, status=301)),
        record(http(b"<p>source", "Content-Type: text/plain")),
        record(http(b"%PDF-1.4", HTML)),
        record(http(b'{"a": 1}')),
        record(http(b"", HTML, status=204)),
        record(b"example.com. A 192.0.2.1", headers={"Content-Type": "text/dns"}),
        record(http(b"", HTML), kind="revisit"),
    ]


def test_the_rest_are_counted_by_reason(tmp_path):
    summary = crawl.Summary()
    assert texts(converted(save(tmp_path, mixed_records()), summary=summary)) == ["ok", "resource"]
    assert (summary.read, summary.converted, summary.skipped, summary.failed) == (12, 2, 10, 0)
    assert summary.skipped_by_reason == {
        "warcinfo record": 1,
        "request record": 1,
        "revisit record": 1,
        "status 404": 1,
        "status 301": 1,
        "not HTML": 4,
        "empty": 1,
    }


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        ("2xx,404", [200, 404]),
        ("all", [200, 404, 301]),
        ("3XX", [301]),
        ([404], [404]),
        (200, [200]),
    ],
)
def test_status_widens(tmp_path, status, expected):
    found = converted(save(tmp_path, mixed_records()), status=status)
    assert [each["status"] for each in found if "status" in each] == expected


def test_read_gives_undecoded_pages(tmp_path):
    block = http(gzip.compress(b"<p>\xe9"), "Content-Type: text/html; charset=latin1")
    (page,) = crawl.read(save(tmp_path, [*mixed_records()[:2], record(block)]))
    assert (page.html, page.encoding, page.url) == (b"<p>\xe9", "latin1", "http://example.com/")


@pytest.mark.parametrize("where", [*list(CODINGS)[1:], "member"])
def test_a_bomb_is_refused_in_bounded_memory(tmp_path, where):
    body = b"<p>" + b" " * (24 << 20)
    pack = {**CODINGS, "member": bytes, "br": lambda data: brotli.compress(data, quality=1)}[where]
    bomb = record(http(pack(body), HTML, f"Content-Encoding: {where}"))
    path = save(tmp_path, [*responses([0]), bomb, *responses([1])])
    pipeline = chowder.Pipeline(limits=chowder.Limits(size=1 << 20))
    tracemalloc.start()
    found = converted(path, pipeline)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert texts(found) == [words(0), words(1)]
    assert found[1]["error"].startswith("limit: ")
    assert "--limit size=N" in found[1]["error"]
    assert peak < 12 << 20


def test_shared_edge_cases():
    expected = json.loads(shared_path("data/warc/edge-cases.json").read_text("utf-8"))
    found = converted(shared_path("data/warc/edge-cases.warc.gz"))
    by_url = {each["url"]: each["text"] for each in found}
    assert not errors(found)
    assert by_url.keys() == {address for address, text in expected.items() if text}
    assert all(expected[address] in text for address, text in by_url.items())


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("example.warc", "Example Domain"),
        ("example.warc.gz", "Example Domain"),
        ("example-bad-non-chunked.warc.gz", "Example Domain"),
        ("example-iana.org-chunked.warc", "Domain Names"),
        ("example-resource.warc.gz", "Example Domain"),
        ("example-trunc.warc", "Example Domain"),
        ("example-wget-bad-target-uri.warc.gz", "Example Domain"),
        ("example-wrong-chunks.warc.gz", "Example Domain"),
        ("example-space-in-target-uri.warc.gz", None),
        ("post-test.warc.gz", None),
    ],
)
def test_shared_archives(name, heading):
    found = converted(shared_path(f"data/warc/{name}"))
    assert not any("digest" in str(each.get("warnings")) for each in found)
    assert [heading in each["text"] for each in found] == ([True] if heading else [])


NOISE = random.Random(1).randbytes(400)


@pytest.mark.parametrize(
    ("body", "identified"),
    [
        (b"\xef\xbb\xbf\r\n%PDF-1.4\n1 0 obj", None),
        (b"wOF2\0\1\0\0", None),
        (NOISE, None),
        (b"<" + NOISE, "text/html"),
        (gzip.compress(NOISE), None),
        (b"{\\rtf1 words}", "application/rtf"),
    ],
    ids=range(6),
)
def test_binary_payloads_labelled_as_html_are_skipped(body, identified):
    headers = {"WARC-Identified-Payload-Type": identified} if identified else {}
    summary = crawl.Summary()
    assert converted(io.BytesIO(record(http(body, HTML), headers=headers)), summary=summary) == []
    assert summary.skipped_by_reason == {"not HTML": 1}


@pytest.mark.parametrize(
    ("coding", "body"),
    [("dcb", b"\xffDCB" + NOISE), ("lz4", b"\4<html>\1\0<p>"), ("base64", base64.b64encode(PAGE))],
    ids=range(3),
)
def test_an_unknown_coding_is_an_error(tmp_path, coding, body):
    found = one(tmp_path, http(body, HTML, f"Content-Encoding: {coding}"))
    assert found["error"] == f"payload: the {coding} content cannot be decompressed"


@pytest.mark.parametrize(
    ("part", "is_whole"),
    [("0-3/4", True), ("0-3/9", False), ("5-8/9", False), ("0-3/*", False), (None, False)],
)
def test_a_range_of_a_page_has_a_warning(tmp_path, part, is_whole):
    headers = [f"Content-Range: bytes {part}"] if part else []
    found = one(tmp_path, http(b"<p>a", HTML, *headers, status=206))
    assert [each[:9] for each in found.get("warnings", ())] == ([] if is_whole else ["truncated"])


@pytest.mark.parametrize("layout", ["warc", "warc.zst"])
@pytest.mark.parametrize("kind", ["Block", "Payload"])
@pytest.mark.parametrize(
    ("name", "spell"),
    [("sha1", base64.b32encode), ("SHA256", base64.b16encode), ("md5", base64.b64encode)],
)
def test_a_record_is_held_to_its_digest(tmp_path, layout, kind, name, spell):
    block = http(chunked(PAGE), HTML, "Transfer-Encoding: chunked")
    digest = spell(hashlib.new(name, block if kind == "Block" else PAGE).digest()).decode()
    sound = record(block, headers={f"WARC-{kind}-Digest": f"{name}:{digest}"})
    found = converted(save(tmp_path, [sound, sound.replace(b"page1", b"page2")], layout))
    assert [each.get("warnings") for each in found] == [
        None,
        ["digest: the record's bytes do not match its digest"],
    ]
