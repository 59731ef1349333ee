import json
import random

import pytest

from chowder import extract_metadata

A = {"a": 1}


def read(*blocks, kind="application/ld+json"):
    warnings = []
    page = "".join(f"<script type='{kind}'>{block}</script>" for block in blocks)
    items = extract_metadata(page, on_warning=warnings.append).json_ld
    assert extract_metadata(page).json_ld == items  # With nobody to warn, it is read later.
    return items, warnings


@pytest.mark.parametrize(
    ("block", "items"),
    [
        ('[{"a":1},[{"a":1}],null,{},"s"]', [A, A]),
        ('{"@graph":[{"a":1}]}', [{"@graph": [A]}]),
        (" \n", []),
        ("null", []),
        (f'{{"a":[{2**63 - 1},{2**63}]}}', [{"a": [2**63 - 1, str(2**63)]}]),
        ("// nothing yet", []),
        ('<!-- {"a":1} -->', [A]),
        ('<!--\n{"a":1}\n//-->', [A]),
        ('<!-- it\'s "a" note -->{"a":1}<!-- end -->', [A]),
        ('<!-- [if] a note -->{"a":1}', [A]),
        ('<![CDATA[{"a":1}]]>', [A]),
        ('//<![CDATA[\n{"a":1}\n//]]>', [A]),
        ('//<![CDATA[ {"a":1} //]]>', [A]),
        ('/*<![CDATA[*/{"a":1}/*]]>*/', [A]),
        ('<!--//--><![CDATA[//><!--\n{"a":1}\n//--><!]]>', [A]),
        ('<![CDATA[[{"a":[1]}]]]>', [{"a": [1]}]),
        ('{"a":1, // one\r\n /* "b":2 */ }', [A]),
        ('{"a":"http://x/*y*/ <!-- ,] -->",}', [{"a": "http://x/*y*/ <!-- ,] -->"}]),
        ('{"a":"one\n\ttwo"}', [{"a": "one\n\ttwo"}]),
        ('\ufeff{"a":\xa01};', [A]),
        ('{"a":1}{"a":1},{"a":1}}', [A, A, A]),
        ('{"a":[1,,2,]}', [{"a": [1, 2]}]),
        (r"""{"a":'it\'s "so"'}""", [{"a": 'it\'s "so"'}]),
        (r"""{"a":"it\'s C:\users\\ \u00e9\n"}""", [{"a": "it's C:\\users\\ é\n"}]),
        ("{&quot;a&quot;:1}", [A]),
        ('{"a":"&amp;"}', [{"a": "&amp;"}]),
        ('{"a":[NaN,-Infinity,1e999,1.5]}', [{"a": [None, None, None, 1.5]}]),
        (r'{"\ud800":"\ud83d\ude00\udc00"}', [{"\ufffd": "😀\ufffd"}]),
        ('{"a":"' + "[" * 500 + '"}', [{"a": "[" * 500}]),
    ],
)
def test_what_sites_write(block, items):
    assert read(block) == (items, [])


@pytest.mark.parametrize(
    "block",
    ["{", '{"a":}', '{"a":"cut', '"', "words", "{{ template }}"]
    + ["[" * 101 + "]" * 101, "]" * 5000 + "[" * 5000, '/*"*/' + '{"a":' * 5000],
    ids=lambda block: block[:12],
)
def test_a_broken_block_is_one_warning_and_the_others_are_kept(block):
    items, warnings = read('{"a":1}', block, block + " ", '{"b":2}')
    assert items == [A, {"b": 2}]
    assert len(warnings) == 1
    assert warnings[0].startswith("metadata: a JSON-LD block cannot be read")


def test_items_before_a_fault_are_kept():
    items, warnings = read('{"a":1}, "b": 2}')
    assert (items, len(warnings)) == ([A], 1)


def test_the_script_type():
    assert read('{"a":1}', kind=" Application/LD+JSON; charset=utf-8") == ([A], [])
    assert read('{"a":1}', kind="application/json") == ([], [])


def test_repair_never_changes_a_string():
    generator = random.Random(1)
    pieces = ['"', "'", "\\", "//", "/*", "*/", "<!--", "-->", "]]>", ",]", ",}", "\n", "\xa0", "u"]
    for _ in range(300):
        data = {"".join(generator.choices(pieces, k=4)): "".join(generator.choices(pieces, k=6))}
        text = json.dumps(data, ensure_ascii=False)
        assert read(f"/* note */{text[:-1]},}}") == ([data], [])
