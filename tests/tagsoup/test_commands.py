"""`chowder tagsoup` beyond the recorded cases, and `chowder xslt`."""

import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from xml.etree import ElementTree

import pytest

from tests.command import run
from tests.tagsoup.running import command, tagsoup


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def assert_refused(result, message):
    assert (result.status, result.output, result.errors.count("\n")) == (2, b"", 1)
    assert message in result.errors


def test_in_a_process_of_its_own():
    result = run("tagsoup", "--html", "--output-encoding=utf-8", stdin="é".encode())
    assert result.stdout.decode() == "<html><body>é</body></html>\n\n"
    assert b"--norootbogons" in run("tagsoup", "--help").stdout
    assert b"TagSoup 1.2.1" in command("tagsoup", "--version").output


def test_files(folder):
    (folder / "v1.0").mkdir()
    targets = {"a.b.html": "a.b.xhtml", "c.xhtml": "c.xhtml_", "v1.0/d": "v1.0/d.xhtml"}
    for name in targets:
        (folder / name).write_text(name)
    assert command("tagsoup", *targets, "--files") == (0, b"", "")
    for name, target in targets.items():
        assert (folder / target).read_text() == tagsoup(name)
    assert command("tagsoup", "--reuse", *targets).output.decode() == "".join(map(tagsoup, targets))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--files a.html a.xhtml", "a.xhtml is also an input"),
        ("--files a.html a.htm", "would both be written"),
        ("--files a.pdf", "a.pdf: "),
        ("--files a.html --encoding=klingon", "klingon"),
        ("--files a.html --output-encoding=rot13", "unknown output encoding"),
        ("--files a.html --version=1'", "cannot be the version"),
        ("--files a.html --limit depth=1", "limit depth"),
        ("--files a.html --pyx --output-encoding=ascii", "PYX has no way to write 'é'"),
        ("--standalone=maybe", "invalid choice"),
        ("--nobog", "--nobog"),
        ("absent.html", "absent.html: No such file"),
    ],
)
def test_refusals_lose_nothing(folder, args, message):
    for name in ("a.html", "a.htm"):
        (folder / name).write_text("é", "utf-8")
    (folder / "a.pdf").write_text("%PDF-1.7\n")
    (folder / "a.xhtml").write_text("kept")
    assert_refused(command("tagsoup", *args.split()), message)
    assert (folder / "a.xhtml").read_text() == "kept"
    assert len(list(folder.iterdir())) == 4


@pytest.mark.parametrize("label", ["UTF-16", "utf-8", "ISO-8859-1", "koi8-r", "us-ascii"])
def test_output_is_transcoded(label):
    source = "<p title=é>é да 😀<é>".encode()
    output = command("tagsoup", f"--output-encoding={label}", stdin=source).output
    assert output.decode(label).startswith(f'<?xml version="1.0" encoding="{label}"')
    assert "".join(ElementTree.fromstring(output).itertext()) == "é да 😀"


@pytest.mark.parametrize(
    "label", ["ISO-8859-1", "Cp1252", "ISO8859_1", "UTF8", "UTF-16", "MacRoman", "Cp437"]
)
def test_javas_names_for_encodings(label):
    result = command("tagsoup", f"--encoding={label}", stdin="é".encode(label))
    assert b"<body>&#233;</body>" in result.output


def stylesheet(folder, body, top='<xsl:output method="text"/>', name="s.xsl"):
    (folder / name).write_text(
        f"""<!DOCTYPE xsl:stylesheet [<!ENTITY dash "&#8212;">]>
        <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
            xmlns:exsl="http://exslt.org/common" extension-element-prefixes="exsl"
            {'xmlns:h="http://www.w3.org/1999/xhtml"' * ("h:" in body)}>
        {top}<xsl:template match="/">{body}</xsl:template></xsl:stylesheet>"""
    )
    return name


def value_of(path):
    return f'<xsl:value-of select="{path}"/>'


def test_xslt_on_each_tree(folder):
    style = stylesheet(folder, value_of("name(//h:li/..)") + "&dash;" + value_of("//h:a/@shape"))
    assert command("xslt", style, stdin=b"<li><a>") == (0, "body—".encode(), "")
    (folder / "p.html").write_text("<li><a>")
    assert command("xslt", style, "p.html", "--schema=tagsoup", "-o", "out").status == 0
    assert (folder / "out").read_text("utf-8") == "ul—rect"
    (folder / "p.xhtml").write_text("<x><li/></x>")
    assert command("xslt", style, "p.xhtml").output.decode() == "x—"


def test_xslt_without_the_namespace(folder):
    style = stylesheet(folder, value_of("//a/@href"))
    assert command("xslt", style, "--nons", stdin=b"<a href=x>") == (0, b"x", "")
    assert "looks for a in no namespace" in command("xslt", style, stdin=b"<a href=x>").errors
    style = stylesheet(folder, value_of("count(//*[name() = 'a']) div 1"))
    assert command("xslt", style, stdin=b"<div><a>") == (0, b"1", "")


def test_xslt_parameters_are_text(folder):
    name = "site-name"
    style = stylesheet(
        folder, value_of(f"${name}"), f'<xsl:output method="text"/><xsl:param name="{name}"/>'
    )
    assert command("xslt", style, "--param", f"{name}=a='b\" | /").output == b"a='b\" | /"
    assert_refused(command("xslt", style, "--param", name), "NAME=TEXT")


def test_xslt_output_messages_and_local_files(folder):
    (folder / "styles").mkdir()
    (folder / "styles/data.xml").write_text("<d>&#233;</d>")
    stylesheet(folder, "", '<xsl:output encoding="ISO-8859-1"/>', "styles/base.xsl")
    body = "<r>" + value_of("document('data.xml')") + "</r><xsl:message>note</xsl:message>"
    style = stylesheet(folder, body, '<xsl:import href="base.xsl"/>', "styles/s.xsl")
    result = command("xslt", style)
    assert result.output.endswith(b"<r>\xe9</r>\n")
    assert result.errors == "chowder: styles/s.xsl: note\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<a>", "not a valid stylesheet"),
        (value_of("(("), "not a valid stylesheet"),
        (value_of("$absent"), "absent"),
        ('<xsl:message terminate="yes">no\nmore</xsl:message>', "no more"),
        ('<exsl:document href="made.txt">x</exsl:document>', "denied"),
    ],
)
def test_xslt_failures(folder, body, message):
    assert_refused(command("xslt", stylesheet(folder, body), "-o", "out"), message)
    assert [path.name for path in folder.iterdir()] == ["s.xsl"]


def test_xslt_keeps_off_the_network(folder):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a"
        fetching = stylesheet(folder, value_of(f"document('{url}')"))
        importing = stylesheet(folder, "", f'<xsl:import href="{url}"/>', "t.xsl")
        results = [command("xslt", style) for style in (fetching, importing)]
        server.shutdown()
    assert requests == []
    for result in results:
        assert_refused(result, url)


def test_xslt_refusals(folder, monkeypatch):
    style = stylesheet(folder, "")
    assert_refused(command("xslt", style, "-o", style), "also an input")
    assert_refused(command("xslt", "absent.xsl"), "absent.xsl: No such file")
    assert_refused(command("xslt", style, "--schema=sgml"), "unknown schema")
    assert_refused(command("xslt", style, "--limit=size=99", stdin=b"<p>" * 99), "size limit")
    monkeypatch.setitem(sys.modules, "lxml.etree", None)
    assert_refused(command("xslt", style), "the xslt extra")
