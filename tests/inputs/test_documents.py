"""Books, mails and saved pages: containers that are one document each."""

import base64
import gzip
import io
import json
import os
import random
import re
import subprocess
from email.message import EmailMessage
from functools import partial
from pathlib import Path

import pytest

import chowder
from tests.crawl.archives import converted, errors, main, texts, tree
from tests.filters.images.samples import file_name
from tests.inputs.containers import PNG, epub, xhtml, zipped
from tests.shared import program

SAVED = f"img/{file_name(PNG, 'png')}"
BOOK = epub(
    ["cover.xhtml", "text/caf%C3%A9%201.xhtml", "text/deep/two.xhtml"],
    {
        "OPS/cover.xhtml": xhtml(
            '<svg xmlns="http://www.w3.org/2000/svg"><image xlink:href="art/a%20b.png"/></svg>'
        ),
        "OPS/text/café 1.xhtml": xhtml(
            '<h1 id="top">One</h1><p class="x">hidden</p><p><a id="e"/>See '
            '<a href="deep/two.xhtml#top">it</a>'
            '<a epub:type="noteref" href="#n1">1</a></p>'
            '<aside epub:type="footnote" id="n1">First</aside>',
            '<link rel="stylesheet" href="../css/a.css"/>',
        ),
        "OPS/text/deep/two.xhtml": xhtml(
            '<h1 id="top">Two</h1><p class="x"><a href="../caf%C3%A9%201.xhtml">Back</a>'
            '<a epub:type="noteref" href="#n1">1</a> <img src="../../art/A b.png" alt="Dot"/></p>'
            '<aside epub:type="footnote" id="n1">Second</aside>'
        ),
        "OPS/css/a.css": '@import url("b.css"); /* @import "c.css"; */',
        "OPS/css/b.css": ".x { display: none }",
        "OPS/css/c.css": "h1 { display: none }",
        "OPS/art/a b.png": PNG,
        "META-INF/encryption.xml": '<encryption><CipherReference URI="OPS/a.otf"/></encryption>',
    },
)


@pytest.fixture(autouse=True)
def in_tmp_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, content):
    Path(name).write_bytes(bytes(content))
    return Path(name)


def test_a_book_is_one_document(capsys):
    text = chowder.convert(saved("a.epub", BOOK))
    assert re.sub(r"(?m)^\[\^.*\n*", "", text).split("\n\n")[:5] == [
        "![](OPS/art/a%20b.png)",
        "# One",
        "See [it](#two)[^1]",
        "# Two",
        "[Back](#one)[^1-2] ![Dot](OPS/art/a%20b.png)",
    ]
    assert re.findall(r"(?m)^\[\^.*", text) == ["[^1]: First", "[^1-2]: Second"]
    found = chowder.extract_metadata(Path("a.epub"))
    assert (found.title, found.author) == ("Tides & Time", "Ann, Bo")
    assert (found.published, found.language) == ("1901", "en")
    assert main(saved("unnamed", gzip.compress(BOOK))) == 0
    assert capsys.readouterr() == (text, "")
    inputs = ["a.epub", io.BytesIO(BOOK), io.BytesIO(zipped({"in/a.epub": BOOK}))]
    assert texts(converted(inputs, jobs=2)) == [text.strip()] * 3


@pytest.mark.parametrize("base_url", [None, "https://e.test/books/a"])
def test_a_containers_images_can_be_saved(base_url):
    save = partial(chowder.filters.save_images, directory="img")
    text = chowder.convert(saved("a.epub", BOOK), filters=[iter, save], base_url=base_url)
    assert (text.count(f"]({SAVED})"), Path(SAVED).read_bytes()) == (2, PNG)


@pytest.mark.parametrize("version", ["epub2", "epub3"])
def test_pandocs_books(version, capsys):
    source = "# One\n\nSee [two](#later).[^a]\n\n# Two\n\n## Later\n\n![](a.png) b[^b]\n\n"
    source += "[^a]: First.\n\n[^b]: Second.\n"
    tree(Path(), {"a.md": source.encode(), "a.png": PNG})
    details = ["-M", "title=Tides", "-M", "author=Ann Lee", "-M", "lang=en"]
    subprocess.run([program("pandoc"), "a.md", "-t", version, "-o", "a.epub", *details], check=True)
    assert main("a.epub", "--front-matter", "--save-images", "img") == 0
    text = capsys.readouterr().out
    assert text.startswith('---\ntitle: "Tides"\nauthor: "Ann Lee"\n')
    assert re.search(
        r"(?s)# One\n\nSee \[two\]\(#later\)\..*First.*# Two\n\n## Later\n.*Second", text
    )
    assert f"![]({SAVED}) b[" in text
    assert set(re.findall(r"\]\((#.*?)\)", text)) <= {"#one", "#two", "#later"}
    if version == "epub3":  # Only there is a note marked as one.
        cited, defined = (re.findall(rf"\[\^([^]]+)\]{end}", text) for end in ("\n", ":"))
        assert (cited, len(set(defined))) == (defined, 2)


def test_a_missing_chapter_is_a_warning():
    (found,) = converted(io.BytesIO(epub(["a.xhtml", "b.xhtml"], {"OPS/b.xhtml": "<p>b"})))
    assert (found["text"], found["warnings"][0][:33]) == (
        "b\n",
        "missing: the book lists 'a.xhtml'",
    )


def mail(text=None, html=None, **headers):
    message = EmailMessage()
    for name, value in {"From": "Zoë Lee <zoe@e.test>", "Subject": "Café", **headers}.items():
        message[name] = value
    if text is not None:
        message.set_content(text)
    if html is not None:
        (message.set_content if text is None else message.add_alternative)(
            html, subtype="html", charset="koi8-r", cte="quoted-printable"
        )
    return message


def full_mail():
    html = "<meta charset=utf-8><title>Template</title><p>Да <img src='cid:a%40b' alt=Dot>"
    message = mail("plain", html, Date="Mon, 06 May 2024 07:08:09 +0200")
    message.get_payload(1).add_related(PNG, "image", "png", cid="<a@b>", filename="../a b.png")
    message.add_attachment("<p>attached", subtype="html", filename="note.html")
    return bytes(message)


@pytest.mark.parametrize(
    "spell",
    [
        bytes,
        lambda data: b"\xef\xbb\xbf\n" + data.replace(b"\n", b"\r\n"),
        lambda data: b"From - Mon May  6 07:08:09 2024\n" + data,
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: re.sub(rb"(?<=.)\n", b" \n", data),
        lambda data: data.decode().encode("utf-16"),
    ],
)
def test_a_mail(spell, capsys):
    assert main(saved("a.eml", spell(full_mail())), "--front-matter") == 0
    assert capsys.readouterr() == (
        '---\ntitle: "Café"\nauthor: "Zoë Lee \\u003Czoe@e.test>"\n'
        'published: "2024-05-06T07:08:09+02:00"\n---\n\nДа ![Dot](a%20b.png)\n',
        "chowder: a.eml: warning: attachments: these are not converted: note.html\n",
    )
    assert main("a.eml", "--save-images", "img") == 0
    assert capsys.readouterr().out == f"Да ![Dot]({SAVED})\n"


@pytest.mark.parametrize(
    ("kind", "body", "expected"),
    [
        (
            "",
            "Hi <b>,\n*you*\n\n> one\n>> two\n\n  a  b\n",
            "Hi \\<b>,\\\n\\*you\\*\n\n> one\n>\n> > two\n\n```\n  a  b\n```\n",
        ),
        ("; format=flowed", "one \ntwo\n-- \nZoë", "one two\\\n\\--\\\nZoë\n"),
        ("; charset=us-ascii", "Zoë", "Zoë\n"),
        ("; charset=unheard-of", "Zoë", "Zoë\n"),
    ],
)
def test_a_mail_of_plain_text(kind, body, expected):
    stored = f"From: zoe@e.test\nContent-Type: text/plain{kind}\n\n{body}".encode()
    assert chowder.convert(saved("unnamed", stored)) == expected


def test_every_part_that_a_mail_program_shows():
    message = mail(html="<style>p { display: none }</style><div>one</div>")
    message.add_attachment(PNG, "image", "png", disposition="inline")
    message.add_attachment("<p>two", subtype="html", disposition="inline")
    message.add_attachment(mail("three", Subject="Old"), disposition="inline")
    assert chowder.convert(saved("a.eml", message)).split("\n\n") == [
        "one",
        "![](part2.png)",
        "two",
        "---",
        "From: Zoë Lee \\<zoe@e.test>\\\nSubject: Old",
        "three\n",
    ]


def chromium_snapshot(page):
    """Through the DevTools protocol, which Chromium reads at descriptor 3 and writes at 4."""
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += (
        " --disable-component-update --disable-sync --remote-debugging-pipe --user-data-dir=profile"
    )
    flags += " --host-resolver-rules='MAP * ~NOTFOUND'" + " --no-sandbox" * (os.geteuid() == 0)
    command = ["sh", "-c", f'exec "$0" {flags} 3<&0 4>&1 >/dev/null 2>&1', program("chromium")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:

        def ask(method, session=None, **params):
            request = {"id": 1, "method": method, "params": params}
            browser.stdin.write(json.dumps(request | (session or {})).encode() + b"\0")
            browser.stdin.flush()
            return wait_for("id", 1)["result"]

        def wait_for(key, value):
            while True:
                message = json.loads(b"".join(iter(lambda: browser.stdout.read(1) or b"\0", b"\0")))
                if message.get(key) == value:
                    return message

        try:
            target = ask("Target.createTarget", url="about:blank")
            session = ask("Target.attachToTarget", **target, flatten=True)
            ask("Page.enable", session)
            ask("Page.navigate", session, url=page.absolute().as_uri())
            wait_for("method", "Page.loadEventFired")
            return ask("Page.captureSnapshot", session)["data"].encode()
        finally:
            browser.terminate()


def test_chromiums_saved_page(capsys):
    page = """<!doctype html><meta charset=utf-8><title>Marées</title>
    <link rel=stylesheet href=a.css>
    <style>.b { display: none }</style><h1>Café</h1><p class=a>no<p class=b>no</p>
    <img src=a.png alt=Dot>
    <iframe src=frame.html></iframe><p class=a>no<p class=c>after</p>
    <div><template shadowrootmode=open><p>shadow</template></div>"""
    frame = "<style>.c { display: none }</style><p class=a>framed<p class=c>no"
    files = {"a.html": page.encode(), "frame.html": frame.encode(), "a.css": b".a{display:none}"}
    tree(Path(), files | {"a.png": PNG})
    path = saved("a.mhtml", chromium_snapshot(Path("a.html")))
    assert main(path, "--front-matter", "--save-images", "img") == 0
    assert capsys.readouterr() == (
        f'---\ntitle: "Marées"\n---\n\n# Café\n\n![Dot]({SAVED})\n\nframed\n\nafter\n\nshadow\n',
        "",
    )


def test_a_saved_page_keeps_its_addresses():
    message = mail(html="<a href=b>b</a> <img src=c.png>", From="<Saved by Blink>")
    message["Content-Location"] = "https://e.test/a/"
    message.add_related(PNG, "image", "png", headers=["Content-Location: https://e.test/a/c.png"])
    (page,) = chowder.crawl.read(saved("a.mht", message))
    assert (page.url, page.resource("https://e.test/a/c.png")) == ("https://e.test/a/", PNG)
    assert chowder.convert(Path("a.mht")) == "[b](https://e.test/a/b) ![](https://e.test/a/c.png)\n"


LOCK = '<encryption><enc:CipherReference URI="OPS/a.xhtml"/></encryption>'


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.epub", BOOK[:-30], "cut short or corrupt"),
        ("a.epub", BOOK.replace(b"Second", b"Secund"), "Bad CRC-32"),
        ("a.epub", zipped({"a.html": "a"}), "no package document"),
        ("a.epub", epub(["a.xhtml"], {"OPS/a.xhtml": "x", "META-INF/encryption.xml": LOCK}), "DRM"),
        ("a.epub", epub("ab", {"OPS/a": "a" * 60_000, "OPS/b": "b" * 60_000}), "size limit"),
        ("a.eml", full_mail()[:-90], "cut short"),
        ("a.eml", b"From: a@e.test\nContent-Type: application/pkcs7-mime\n\nMIAG", "encrypted"),
        ("a.eml", b"Content-Type: message/rfc822\n\n" * 3000, "nested too deeply"),
        ("a.mhtml", b"%PDF-1.7", "a PDF file"),
    ],
    ids=range(9),
)
def test_what_cannot_be_read_is_named_and_costs_only_itself(name, content, cause, capsys):
    assert main(saved(name, content), saved("b.html", b"b"), "--limit", "size=100kB") == 1
    output, message = capsys.readouterr()
    assert (output, message.count("\n"), cause in message) == ("b\n", 1, True), message
    with pytest.raises(chowder.ChowderError, match=cause):
        chowder.convert(Path(name), limits=chowder.Limits(size=100_000))


@pytest.mark.parametrize(("name", "whole"), [("a.epub", BOOK), ("a.eml", full_mail())], ids="ab")
def test_damage_anywhere_is_never_a_crash(name, whole):
    chance = random.Random(1)
    for _ in range(150):
        at = chance.randrange(len(whole))
        damaged = whole[:at] + chance.randbytes(2) + whole[at + chance.choice([2, 2, 40]) :]
        assert not any("exception" in each for each in errors(converted(saved(name, damaged))))


@pytest.mark.parametrize(
    ("label", "codec", "subject"),
    [
        ("gb2312", "gbk", "朱镕基"),
        ("ks_c_5601-1987", "cp949", "똠방"),
        ("latin1", "cp1252", "It’s"),
    ],
)
def test_a_subject_is_decoded_as_a_page_would_be(label, codec, subject):
    word = f"=?{label}?B?{base64.b64encode(subject.encode(codec)).decode()}?="
    mail = f"From: a@e.test\nSubject: Re: {word}\n {word} ok\nContent-Type: text/html\n\na"
    found = chowder.extract_metadata(saved("a.eml", mail.encode()))
    assert found.title == f"Re: {subject}{subject} ok"


def test_a_message_of_apple_mail():
    mail = b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\ncaf=C3=A9\n"
    stored = b"%d     \n%b<plist><key>flags</key></plist>" % (len(mail), mail)
    assert chowder.convert(saved("1.emlx", stored)) == "café\n"
