import argparse
import multiprocessing
import pickle
import socket
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from urllib.parse import quote, unquote

import pytest

import chowder
from chowder import End, Start
from chowder.cli import image_options, main
from chowder.cli.common import UsageError
from chowder.filters import save_images
from tests.filters.images.samples import GIF, PNG, data_uri, file_name, save

PNG_NAME = file_name(PNG, "png")
SVG = "<svg xmlns='http://www.w3.org/2000/svg'>{}</svg>"


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    for owner, name in ((socket, "getaddrinfo"), (socket.socket, "connect")):
        monkeypatch.setattr(owner, name, lambda *_, **__: pytest.fail("the network was touched"))


@pytest.mark.parametrize(
    "url",
    [
        data_uri(PNG),
        data_uri(PNG, "image/jpeg"),
        data_uri(PNG, "application/octet-stream"),
        data_uri(PNG, "IMAGE/../../x;charset=y"),
        " DATA:;BASE64," + quote(data_uri(PNG).partition(",")[2], safe="") + "#part",
        data_uri(PNG).replace("AAE", "A\r\n AE"),
        "data:image/png," + quote(PNG),
    ],
    ids=lambda url: url[:30],
)
def test_a_data_uri_becomes_a_file_named_by_its_content(tmp_path, url):
    assert save(tmp_path, url, url) == ([PNG_NAME] * 2, [])
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {PNG_NAME: PNG}


def test_padding_may_be_missing(tmp_path):
    assert save(tmp_path, data_uri(GIF).rstrip("=")) == ([file_name(GIF, "gif")], [])


def test_svg(tmp_path):
    drawing = SVG.format("<a href='https://example.com/'><path fill='#f00'/></a>")
    name = file_name(drawing.encode(), "svg")
    assert save(tmp_path, "data:image/svg+xml;utf8," + drawing) == ([name], [])


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("data:image/png;base64,!!!!", "damaged"),
        ("data:image/png;base64,AAAAA", "damaged"),
        ("data:image/png", "damaged"),
        ("data:image/png;base64,", "not an image"),
        (data_uri(b"<html>", "text/html"), "not an image"),
        (data_uri(b"\n<html>"), "not an image"),
        (data_uri(b"MZ", "image/exe"), "not an image"),
        (data_uri(b"<html/>", "image/svg+xml"), "not an image"),
        (data_uri(b"<svg>", "image/svg+xml"), "not an image"),
        (data_uri(b"<?xml version='1.0' encoding='no'?><svg/>", "image/svg+xml"), "not an image"),
        *(
            (data_uri(drawing.encode(), "image/svg+xml"), "script")
            for drawing in [
                SVG.format("<x:script>1</x:script>"),
                SVG.format("<g onload='1'/>"),
                SVG.format("<use href='data:image/svg+xml,x#y'/>"),
                SVG.format("<a href=' java&#10;script:1'/>"),
                SVG.format("<animate values='a;javascript:1'/>"),
                "<?xml-stylesheet href='a.xsl'?>" + SVG,
                "<!DOCTYPE svg [<!ENTITY e '&#60;script/>'>]>" + SVG.format("&e;"),
            ]
        ),
    ],
    ids=lambda value: value[-16:],
)
def test_a_failed_image_keeps_its_url_and_is_one_warning(tmp_path, url, reason):
    links, [warning] = save(tmp_path / "new", url, url)
    assert links == [url, url]
    assert warning.startswith("images: ")
    assert reason in warning
    assert not (tmp_path / "new").exists()


def test_other_urls_are_left_alone(tmp_path):
    urls = ["https://example.com/a.png", "a.png", "", "file:///a.png"]
    assert save(tmp_path, *urls) == (urls, [])


def test_every_place_that_shows_an_image(tmp_path):
    uri = data_uri(PNG)
    page = (
        f"<picture><source srcset='{uri} 2x, b.png 3x'><img alt=a src='{uri}' srcset='{uri}'>"
        f"</picture><video poster='{uri}'></video><svg><image href='{uri}'/></svg>"
    )
    saved = save_images(chowder.stream(page), tmp_path, relative_to=tmp_path)
    assert list(saved) == list(chowder.stream(page.replace(uri, PNG_NAME)))


@pytest.mark.parametrize(
    ("directory", "relative_to", "prefix"),
    [
        ("img", None, "img/"),
        (".", None, ""),
        ("a: #1 (é)", None, "a%3A%20%231%20%28%C3%A9%29/"),
        ("img", "out/deep", "../../img/"),
        ("img", "shortcut", "../../img/"),
    ],
)
def test_links(tmp_path, monkeypatch, directory, relative_to, prefix):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out/deep").mkdir(parents=True)
    (tmp_path / "shortcut").symlink_to("out/deep")
    events = [Start("img", {"src": data_uri(PNG)}), End("img")]
    link = next(save_images(events, directory, relative_to=relative_to)).get("src")
    assert link == prefix + PNG_NAME
    assert (tmp_path / (relative_to or ".") / unquote(link)).read_bytes() == PNG


def test_arguments_are_checked_at_the_call(tmp_path):
    for name, value in [("timeout", 0), ("timeout", float("nan")), ("max_images", "1")]:
        with pytest.raises(ValueError, match=name):
            save_images([], tmp_path, **{name: value})
    (tmp_path / "file").touch()
    with pytest.raises(NotADirectoryError):
        save_images([], tmp_path / "file")


def test_processes_share_a_folder(tmp_path):
    contents = [PNG + bytes([n]) * 200_000 for n in range(10)]
    page = "".join(f"<img src='{data_uri(content)}'>" for content in contents)
    pipeline = chowder.Pipeline("html", filters=[partial(save_images, directory=tmp_path / "a/b")])
    with ProcessPoolExecutor(3, multiprocessing.get_context("spawn")) as pool:
        assert len(set(pool.map(pipeline.convert, [page] * 6))) == 1
    assert {path.name: path.read_bytes() for path in (tmp_path / "a/b").iterdir()} == {
        file_name(content, "png"): content for content in contents
    }


def filter_for(*argv):
    parser = argparse.ArgumentParser()
    parser.set_defaults(output=None, to="html")
    image_options.add_arguments(parser)
    return image_options.make_filter(parser.parse_args(argv))


def test_options():
    assert filter_for() is None
    chosen = filter_for("--save-images=d", "--fetch-images", "--max-images=3")
    assert pickle.loads(pickle.dumps(chosen)).keywords == {
        "directory": "d",
        "relative_to": None,
        "variants": True,
        "fetch": True,
        "max_images": 3,
    }


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        ("--fetch-images", "needs --save-images"),
        ("--save-images=", "name of a folder"),
        ("--save-images=d --allow-private-addresses", "only with --fetch-images"),
        ("--save-images=d --fetch-images --max-image-bytes=0", "--max-image-bytes must be"),
    ],
)
def test_options_that_make_no_sense(argv, message):
    with pytest.raises(UsageError, match=message):
        filter_for(*argv.split())


def test_the_command_links_from_where_the_output_lies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out").mkdir()
    page = f"<base href=https://example.com/><img alt=dot src='{data_uri(PNG)}'>"
    (tmp_path / "page.html").write_text(page)
    assert main(["convert", "page.html", "-o", "out/page.md", "--save-images", "img"]) == 0
    assert (tmp_path / "out/page.md").read_text() == f"![dot](../img/{PNG_NAME})\n"


@pytest.mark.parametrize(
    ("source", "output", "written"),
    [
        ("site", "out", "out/sub/page.md"),
        ("site", "out/", "out/sub/page.md"),
        ("site", "all.md", "all.md"),
        ("site/sub/page.html", "out", "out"),
    ],
)
def test_links_lead_to_the_files_from_any_output(tmp_path, monkeypatch, source, output, written):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "site/sub").mkdir(parents=True)
    for name in ("index.html", "sub/page.html"):
        (tmp_path / "site" / name).write_text(f"<img alt=dot src='{data_uri(PNG)}'>")
    assert main(["convert", source, "-o", output, "--save-images", "my img", "-j1"]) == 0
    link = (tmp_path / written).read_text().split()[0].removeprefix("![dot](").removesuffix(")")
    assert ((tmp_path / written).parent / unquote(link)).read_bytes() == PNG
