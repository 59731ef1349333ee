"""Small books, mails and archives."""

import base64
import io
import tarfile
import zipfile

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stored := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stored.getvalue()


def tarred(files, compression="gz"):
    """A tuple stands for a link: its type and its target."""
    with tarfile.open(fileobj=(stored := io.BytesIO()), mode=f"w:{compression}") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                (info.type, info.linkname), content = content, b""
            info.size = len(as_bytes(content))
            archive.addfile(info, io.BytesIO(as_bytes(content)))
    return stored.getvalue()


def xhtml(body, head=""):
    return (
        '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml" '
        'xmlns:epub="http://www.idpf.org/2007/ops">'
        f"<head><title/>{head}</head><body>{body}</body></html>"
    )


def epub(spine, files):
    """`spine` has each chapter's address, as the package document in `OPS/` writes it."""
    items = "".join(
        f'<item id="i{n}" href="{href}" media-type="application/xhtml+xml"/>'
        for n, href in reversed(list(enumerate(spine)))
    )
    order = "".join(
        f'<itemref idref="i{n}" linear="{"yes" if n else "no"}"/>' for n in range(len(spine))
    )
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf">'
        '<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">'
        "<dc:title>Tides &amp; Time</dc:title>"
        "<dc:creator>Ann</dc:creator><dc:creator>Bo</dc:creator>"
        '<dc:date opf:event="modification">2024</dc:date><dc:date>1901</dc:date>'
        f"<dc:language>en</dc:language></metadata>"
        f"<manifest>{items}</manifest><spine>{order}</spine></package>"
    )
    container = '<container><rootfiles><rootfile full-path="OPS/a.opf"/></rootfiles></container>'
    own = {"mimetype": "application/epub+zip", "META-INF/container.xml": container}
    return zipped({**own, "OPS/a.opf": package, **files}, zipfile.ZIP_STORED)
