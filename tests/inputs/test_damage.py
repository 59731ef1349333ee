"""Damage costs the records that it touches, says so, and costs no other."""

import gzip
import io
import random
from itertools import accumulate
from types import SimpleNamespace

import pytest

from chowder import crawl
from chowder._inputs.compression import zstd
from chowder._inputs.formats import warc
from chowder._inputs.members import Members
from tests.crawl.archives import (
    HTML,
    LAYOUTS,
    converted,
    errors,
    http,
    json_lines,
    record,
    responses,
    rows,
    save,
    texts,
    url,
    words,
    zstd_frame,
)

COUNT = 12
RECORDS = responses(range(COUNT))
ALL = [words(n) for n in range(COUNT)]


def stored(layout):
    return [LAYOUTS[layout]([each]) for each in RECORDS]


def read(tmp_path, data, layout, **options):
    path = tmp_path / f"crawl.{layout}"
    path.write_bytes(data)
    return converted(path, **options)


def without(*numbers):
    return [text for number, text in enumerate(ALL) if number not in numbers]


@pytest.mark.parametrize("layout", ["warc.gz", "warc.zst"])
def test_a_changed_byte_costs_its_member_alone(tmp_path, layout):
    chance = random.Random(1)
    for _ in range(100):
        parts, victim = stored(layout), chance.randrange(COUNT)
        member = bytearray(parts[victim])
        member[chance.choice([chance.randrange(len(member)), chance.randrange(-8, 4)])] ^= 0x55
        parts[victim] = member
        found = read(tmp_path, b"".join(parts), layout)
        if texts(found) != ALL or errors(found):  # A member's time stamp is no part of its data.
            assert texts(found) == without(victim)
            assert [each["offset"] for each in found] == [0, *accumulate(map(len, parts[:-1]))]


@pytest.mark.parametrize("layout", ["warc", "warc.gz", "warc.zst"])
def test_a_cut_record_before_sound_ones(tmp_path, layout):
    parts = stored(layout)
    for size in range(1, len(parts[3]) - 8, 3):
        found = read(tmp_path, b"".join([*parts[:3], parts[3][:size], *parts[4:6]]), layout)
        assert texts(found) == without(3)[:5], size
        assert len(errors(found)) == 1, size


@pytest.mark.parametrize("layout", ["warc", "warc.gz", "warc.zst"])
def test_a_cut_last_record_is_reported(tmp_path, layout):
    parts = stored(layout)
    for size in range(1, len(parts[2]) - 4, 3):
        found = read(tmp_path, parts[0] + parts[1] + parts[2][:size], layout)
        assert texts(found) == ALL[:2], size
        assert len(errors(found)) == 1, size
    assert found[2]["error"].startswith("truncated: ")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("length", [0, 100, 900, 2000, 10**12, 10**30, "x", "-5", ""])
def test_a_wrong_length(tmp_path, layout, length):
    wrong = record(http(f"<p>{words(3)}".encode(), HTML), url(3), length=length)
    found = converted(save(tmp_path, [*RECORDS[:3], wrong, *RECORDS[4:]], layout))
    assert texts(found) == without(3)
    assert [each["url"] for each in found] == [url(n) for n in range(COUNT)]


def test_a_wrong_length_in_a_large_skipped_record(tmp_path):
    image = record(http(b"x", "Content-Type: image/png"), length=10**9)
    video = record(http(bytes(9 << 20), "Content-Type: video/mp4"))
    for layout in ("warc", "whole.warc.gz"):
        found = converted(save(tmp_path, [image, *RECORDS[:2], video, *RECORDS[2:]], layout))
        assert (texts(found), len(errors(found))) == (ALL, 1)


def test_a_length_that_is_a_byte_short_is_a_warning(tmp_path):
    block = http(b"<p>whole", HTML)
    found = converted(save(tmp_path, [record(block, length=len(block) - 1), RECORDS[0]], "warc"))
    assert texts(found) == ["whole", ALL[0]]
    assert found[0]["warnings"][0].startswith("length: ")


@pytest.mark.parametrize("layout", ["warc", "warc.gz", "warc.zst"])
@pytest.mark.parametrize(("junk", "failures"), [(b"junk" * 50, 1), (bytes(700), 0), (b"\r\n", 0)])
def test_bytes_between_records(tmp_path, layout, junk, failures):
    parts = stored(layout)
    found = read(tmp_path, b"".join([*parts[:5], junk, *parts[5:], junk]), layout)
    assert (texts(found), len(errors(found))) == (ALL, 2 * failures)


def test_a_cut_file_compressed_whole_gives_all_that_can_be_had(tmp_path):
    data = LAYOUTS["whole.warc.gz"](RECORDS)
    for size in range(300, len(data) - 12, 37):
        content = gzip.zlib.decompressobj(31).decompress(data[:size])
        whole = sum(end <= len(content) for end in accumulate(map(len, RECORDS)))
        found = read(tmp_path, data[:size], "warc.gz")
        assert texts(found) == ALL[:whole], size
        assert errors(found) == ["truncated: the file ends inside a gzip member"], size


def test_a_bad_checksum_on_a_file_compressed_whole_is_reported(tmp_path):
    data = bytearray(LAYOUTS["whole.warc.gz"](RECORDS))
    data[-6] ^= 1
    found = read(tmp_path, data, "warc.gz")
    assert texts(found)[:-1] == ALL[: len(texts(found)) - 1]
    assert len(texts(found)) >= COUNT - 1
    assert errors(found)[0].startswith("damaged: ")


@pytest.mark.parametrize("pack", [gzip.compress, zstd.compress])
@pytest.mark.parametrize("size", [7, 333, 5000])
def test_members_need_not_end_with_records(tmp_path, pack, size):
    data = b"".join(RECORDS)
    members = b"".join(pack(data[at : at + size]) for at in range(0, len(data), size))
    found = read(tmp_path, members, "warc.gz")
    assert (texts(found), errors(found)) == (ALL, [])
    assert read(tmp_path, members, "warc.gz", jobs=2) == found


def test_line_feeds_alone(tmp_path):
    block = http(b"<p>a", HTML)
    header = b"WARC/0.18\nWARC-Type: response\nContent-Length: %d\n\n" % len(block)
    assert texts(read(tmp_path, (header + block + b"\n\n") * 2, "warc")) == ["a", "a"]


@pytest.mark.parametrize("layout", ["warc", "warc.gz"])
@pytest.mark.parametrize("piped", [False, True])
def test_a_crawl_inside_a_crawl_is_only_a_payload(tmp_path, layout, piped):
    inner = LAYOUTS[layout](responses(range(100, 160)))
    download = record(http(inner, "Content-Type: application/warc"))
    records = [each for page in RECORDS for each in (download, page)]
    pack = bytes if layout == "warc" else lambda data: gzip.compress(data, compresslevel=0)
    data = b"".join(map(pack, records))
    found = converted(io.BytesIO(data), jobs=2) if piped else read(tmp_path, data, layout, jobs=2)
    assert (texts(found), errors(found)) == (ALL, [])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_short_way_for_tidy_records_changes_nothing(tmp_path, monkeypatch, layout):
    chance, pack = random.Random(layout), LAYOUTS[layout]
    records = [*responses(range(3), 2), record(b"GET /", kind="request"), record(http(b"", HTML))]

    def edited(data):
        at = chance.randrange(len(data))
        edit = chance.choice([b"", b"\r", b"\n", b"\r\n", b"9", b"\xff", b":", b"WARC/1.1\r\n"])
        return data[:at] + edit + data[at + chance.randrange(3) :]

    data = pack([edited(each) if chance.random() < 0.5 else each for each in records * 200])
    summaries = crawl.Summary(), crawl.Summary()
    found = read(tmp_path, data, layout, summary=summaries[0])
    monkeypatch.setattr(warc._RecordReader, "_tidy_entry", lambda self: None)
    assert read(tmp_path, data, layout, summary=summaries[1]) == found
    assert summaries[0] == summaries[1]


def spoil(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 6)):
        at, size = chance.randrange(20, len(data)), chance.choice([1, 5, 300, 3000])
        data[at : at + size] = chance.choice([b"", bytes(size), chance.randbytes(size)])
    return bytes(data)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_damage_reads_the_same_for_any_number_of_jobs(tmp_path, layout):
    chance, records = random.Random(layout), responses(range(120))
    parts = [LAYOUTS[layout]([each]) for each in records]
    for _ in range(4):
        data = spoil(LAYOUTS[layout](records), chance)
        summary = crawl.Summary()
        found = read(tmp_path, data, layout, summary=summary)
        assert summary.converted + summary.failed == len(found)
        assert read(tmp_path, data, layout, jobs=3) == found
        piped = converted(io.BytesIO(data), format="warc", jobs=2)
        assert (texts(piped), errors(piped)) == (texts(found), errors(found))
        if not layout.startswith("whole"):
            sound = {words(number) for number, part in enumerate(parts) if part in data}
            assert sound <= set(texts(found))


def test_a_tidy_header_reads_as_it_does_the_long_way():
    chance, tidy = random.Random(5), 0
    sound = record(b"abc", kind="response").partition(b"\r\n\r\n")[0] + b"\r\n\r\n"
    edits = [b"", b" ", b"\t", b"\r", b"\n", b"\xff", b":", b"+", b"0", b"\0", b"X\r\n"]
    edits += [b"CONTENT-LENGTH : 7\r\n", b"WARC-Type: request\r\n", b"Warc-Record-Id: <x>\r\n"]
    for _ in range(20_000):
        data = sound
        for _ in range(chance.randint(1, 3)):
            edges = [index + 1 for index, byte in enumerate(data) if byte in b"\n:"]
            at = chance.choice([chance.randrange(len(data)), chance.choice(edges)])
            data = data[:at] + chance.choice(edits) + data[at + chance.randrange(2) :]
        if (match := warc._TIDY_HEADER.match(data)) and (header := warc._tidy_header(match[0])):
            parsed = warc._parse(match[0])
            warc._check_fields(parsed)
            assert warc._header_of(parsed) == header, data
            assert parsed.content_length == int(header.fields["content-length"]), data
            tidy += 1
    assert tidy > 2000


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_short_way_for_short_members_changes_nothing(tmp_path, monkeypatch, layout):
    chance = random.Random(layout)
    members = [LAYOUTS[layout]([each]) for each in responses(range(200), 2)]
    padded = [each + chance.choice([b"", b"", b"\0\0", b"\n"]) for each in members]
    data = b"".join(spoil(each, chance) if chance.random() < 0.1 else each for each in padded)
    found = read(tmp_path, data, layout)
    monkeypatch.setattr(Members, "_short_member", lambda *arguments: None)
    assert read(tmp_path, data, layout) == found


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("pack", [gzip.compress, zstd_frame])
@pytest.mark.parametrize("store", [lambda n: b"".join(responses(n)), lambda n: json_lines(rows(n))])
def test_the_records_of_a_member_that_fails_its_checksum_have_a_warning(
    tmp_path, store, pack, jobs
):
    spoiled = bytearray(pack(store(range(2, 900))))
    spoiled[-6 if pack is gzip.compress else -2] ^= 1
    data = pack(store([0, 1])) + spoiled + pack(store([900, 901]))
    pipe = SimpleNamespace(read=io.BytesIO(data).read)
    for found in (read(tmp_path, data, "gz", jobs=jobs), converted(pipe, jobs=jobs)):
        warned = [str(each.get("warnings"))[2:10] for each in found if "error" not in each]
        assert warned[2:-2] == ["checksum"] * (len(warned) - 4) != []
        assert "checksum" not in warned[:2] + warned[-2:]
