"""The tokenizer cases of html5lib-tests: tokens, and parse errors with their positions."""

import json
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from chowder import Comment, Doctype, End, Instruction, Start, Text, _scan
from chowder._events import tag_named
from chowder.limits import Limits
from tests.shared import shared_path

# Not xmlViolation.test: it describes coercion to XML, which is the XML writer's job.
FILES = """contentModelFlags domjs entities escapeFlag namedEntities numericEntities
    pendingSpecChanges test1 test2 test3 test4 unicodeChars unicodeCharsProblematic""".split()
STATES = {
    "Data state": _scan.DATA,
    "RCDATA state": _scan.RCDATA,
    "RAWTEXT state": _scan.RAWTEXT,
    "Script data state": _scan.SCRIPT,
    "PLAINTEXT state": _scan.PLAINTEXT,
    "CDATA section state": _scan.CDATA,
}


def unescape(value):
    if isinstance(value, str):
        return re.sub(r"\\u([0-9A-Fa-f]{4})", lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, list):
        return [unescape(item) for item in value]
    return value


def as_case_token(token):
    match token:
        case Start(name, attrs):
            return ["StartTag", name, dict(attrs), *[True] * token._self_closing]
        case End(name):
            return ["EndTag", name]
        case Text(text):
            return ["Character", text]
        case Comment(text):
            return ["Comment", text]
        case Doctype(name, public_id, system_id):
            return ["DOCTYPE", name or None, public_id, system_id, not token._force_quirks]
        case Instruction(target, text):
            return ["Instruction", target, text]


def tokenize(source, state, last_start_tag, chunk_size):
    tokens, errors = [], []
    scanner = _scan.Scanner(Limits(), on_error=errors.append)
    scanner.read_text(state, tag_named(last_start_tag) if last_start_tag else None)
    data = source.encode()
    for at in [*range(0, len(data), chunk_size), None]:
        if at is None:
            scanner.close()
        else:
            scanner.feed(data[at : at + chunk_size])
        for token in map(as_case_token, iter(scanner.next_token, None)):
            if tokens and token[0] == tokens[-1][0] == "Character":
                tokens[-1][1] += token[1]
            else:
                tokens.append(token)
    assert scanner.finished
    return tokens, [(error.line, error.column, error.code) for error in errors]


def in_characters(source, error):
    """The cases count columns in UTF-16 units, and chowder in characters."""
    line = re.split("\r\n|\r|\n", source)[error["line"] - 1]
    before = line.encode("utf-16-le")[: 2 * (error["col"] - 1)].decode("utf-16-le", "ignore")
    astral = sum(ord(character) > 0xFFFF for character in before)
    return error["line"], error["col"] - astral, error["code"]


def as_lexbor_prints(tokens):
    forms = {"Comment": "<!-- {} -->\n", "Instruction": "<?{} {}?>\n"}
    return "".join(forms[kind].format(*fields) for kind, *fields in tokens if kind in forms)


@pytest.mark.parametrize("file", FILES)
def test_tokenizer_cases(file):
    path = shared_path(f"data/html5lib-tests/tokenizer/{file}.test")
    cases = json.loads(path.read_text(encoding="utf-8"))["tests"]
    assert cases
    failures = []
    for case in cases:
        source, output = case["input"], case["output"]
        if case.get("doubleEscaped"):
            source, output = unescape(source), unescape(output)
        if re.search("[\ud800-\udfff]", source):
            continue  # A lone surrogate has no UTF-8 form.
        expected_errors = sorted(in_characters(source, error) for error in case.get("errors", []))
        for state in case.get("initialStates", ["Data state"]):
            for size in (1, 1 << 20):
                tokens, errors = tokenize(source, STATES[state], case.get("lastStartTag"), size)
                if any("question-mark" in code for _, _, code in expected_errors):
                    # The case predates processing instructions, so lexbor decides.
                    tree = LexborHTMLParser(source).html_pretty(html5test=True)
                    passed = as_lexbor_prints(tokens) == tree.partition("<html>")[0]
                else:
                    passed = (tokens, sorted(errors)) == (output, expected_errors)
                if not passed:
                    failures.append((source, state, tokens, output, errors, expected_errors))
    assert failures == []
