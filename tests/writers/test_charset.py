"""A whole document declares the encoding that it is written in, and no other."""

import re

import lxml.html
import pytest
from lxml import etree

import chowder
from chowder.filters import Policy
from tests.tagsoup.running import command

META = '<meta charset="utf-8">'
PRAGMA = '<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">'
PAGES = [
    "<p>море",
    "<meta charset=koi8-r><p>море",
    f"<title>Tides</title>{PRAGMA}<p>море",
    "<title>море</title><meta charset=koi8-r><p>море",
    f"<style>{'p {}' * 500}</style><meta charset=koi8-r>{PRAGMA}<p>море",
    "<meta http-equiv=content-type content=text/html><p>море",
    "<meta charset=''><p>море",
    "<?xml version='1.0' encoding='koi8-r'?><p>море",
]
WAYS = {
    "sanitized": lambda page: chowder.convert(page, "html"),
    "unsanitized": lambda page: chowder.convert(page, "html", sanitize=False),
    "pretty": lambda page: chowder.convert(page, "html", sanitize=False, pretty=True),
    "headless": lambda page: chowder.convert(page, "html", drop="head"),
    "tree": lambda page: chowder.parse(page).to_html(),
    "xml": lambda page: chowder.convert(page, "xml"),
    "unsanitized xml": lambda page: chowder.convert(page, "xml", sanitize=False),
}


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("way", WAYS)
def test_a_document_declares_utf8_once_and_early(way, page):
    output = WAYS[way](page)
    assert "koi8" not in output
    assert re.findall(r"charset=\"?([\w-]*)", output) == ["utf-8"]
    assert b"charset" in output.encode()[:1024]
    assert lxml.html.fromstring(output.encode()).findtext(".//p") == "море"
    if "xml" in way:
        assert "море" in "".join(etree.fromstring(output).itertext())


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("way", ["sanitized", "unsanitized", "pretty"])
def test_writing_it_again_changes_nothing(way, page):
    assert WAYS[way](WAYS[way](page)) == WAYS[way](page)


def test_an_early_declaration_stays_in_place():
    page = f"<html><head><title>Tides</title>{META}</head><body></body></html>"
    assert chowder.parse(page).to_html() == page


@pytest.mark.parametrize("to", ["html", "xml"])
def test_a_meta_that_cannot_go_is_relabeled(to):
    page = "<script></script><meta name=a content=b charset=gbk><body><meta charset=gbk>"
    assert re.findall('charset="(.*?)"', chowder.convert(page, to, sanitize=False)) == ["utf-8"] * 3


@pytest.mark.parametrize("to", ["html", "xml"])
@pytest.mark.parametrize(
    "options", [{"fragment": "div"}, {"select": "p"}, {"sanitize": Policy.comments()}]
)
def test_a_fragment_gains_none(to, options):
    assert "meta" not in chowder.convert("<p>море", to, **options)


def test_xhtml_input_is_relabeled():
    page = f"<?xml version='1.0' encoding='koi8-r'?><html><head>{PRAGMA[:-1]}/></head>море</html>"
    output = chowder.convert(page.encode("koi8-r"), "xml", schema="xml")
    assert "koi8" not in output
    assert etree.fromstring(output.encode())[0].tail == "море"


def test_the_events_and_the_tree_keep_what_the_page_said():
    assert chowder.parse(PAGES[1]).query("meta")[0].attrs["charset"] == "koi8-r"
    assert not chowder.parse(PAGES[0]).query("meta")


def test_tagsoup_relabels_only_html_that_would_be_garbled():
    page = f"{PRAGMA}<p>море".encode("koi8-r")
    assert (
        b"charset=utf-8"
        in command("tagsoup", "--html", "--output-encoding=UTF-8", stdin=page).output
    )
    assert b"charset=koi8-r" in command("tagsoup", "--html", stdin=page).output
