"""An XSLT stylesheet, run by lxml with the network and file writing off."""

import os
import re
from typing import Any
from urllib.parse import unquote

from chowder._core.extras import require
from chowder._core.tags import NAMESPACE_URIS
from chowder.cli.common import UsageError, warn

_XHTML = NAMESPACE_URIS["html"]
_PATHS = "//xsl:*/@match | //xsl:*/@select"
_MENTIONS = "/*/xsl:param/@name | //@*[contains(., '$')]"
_XSL = {"xsl": "http://www.w3.org/1999/XSL/Transform"}
_STRINGS = re.compile(r"""'[^']*'|"[^"]*\"""")
# A step that names an element without a prefix. Operators, such as `div`, follow a space.
_BARE_STEP = re.compile(r"(?:^|[/|(\[]|::)\s*([a-z][a-z0-9]*)(?![\w.:(-])")
_REMOTE = re.compile(r"(?!file:)[a-z][a-z0-9+.-]+://", re.IGNORECASE)


class Stylesheet:
    def __init__(self, path: str) -> None:
        self.path = path
        self.files = [path]  # With all that it reads.
        self.etree = etree = require("lxml.etree")
        # Access control begins only with the transformation, after `xsl:import` has been read.
        parser = etree.XMLParser(no_network=True, resolve_entities="internal")
        parser.resolvers.add(type("LocalOnly", (etree.Resolver,), {"resolve": self._resolve})())
        access = etree.XSLTAccessControl(
            read_network=False, write_network=False, write_file=False, create_dir=False
        )
        try:
            with open(path, "rb") as file:
                self.tree = etree.parse(file, parser, base_url=os.path.abspath(path))
            self.transform = etree.XSLT(self.tree, access_control=access)
        except etree.Error as error:
            raise UsageError(f"{path} is not a valid stylesheet: {_one_line(error)}") from None

    def _resolve(self, url: str | None, public_id: str | None, context: object) -> None:
        if _REMOTE.match(url or ""):
            raise UsageError(f"{self.path}: {url} was not read: the network is off")
        if url:
            self.files += [url, unquote(url.removeprefix("file://"))]

    def has_parameter(self, name: str) -> bool:
        """Whether any of its files declares it, or uses it, which is enough for libxslt."""
        parser = self.etree.XMLParser(no_network=True, resolve_entities="internal")
        local = re.split("[:}]", name)[-1]
        trees = (self.etree.parse(path, parser) for path in self.files if os.path.isfile(path))
        values = (each for tree in trees for each in tree.xpath(_MENTIONS, namespaces=_XSL))
        return any(re.search(rf"(?:^|[$:]){re.escape(local)}(?![\w.-])", each) for each in values)

    def unmatchable_name(self, root: Any) -> str | None:
        """An element of the page that the stylesheet misses by ignoring XHTML's namespace."""
        elements = self.tree.iter(self.etree.Element)
        if any(prefix and uri == _XHTML for each in elements for prefix, uri in each.nsmap.items()):
            return None
        paths = (_STRINGS.sub("", path) for path in self.tree.xpath(_PATHS, namespaces=_XSL))
        names = dict.fromkeys(name for path in paths for name in _BARE_STEP.findall(path))
        for name in names:
            if next(root.iter(f"{{{_XHTML}}}{name}"), None) is not None:
                return str(name)
        return None

    def apply(self, root: Any, parameters: dict[str, str]) -> bytes:
        """The result, as `xsl:output` asks. Each `xsl:message` goes to standard error."""
        try:
            quoted = {name: self.etree.XSLT.strparam(text) for name, text in parameters.items()}
            result = bytes(self.transform(root.getroottree(), **quoted))
        except (self.etree.Error, ValueError, TypeError) as error:
            # The error itself has only the last of the messages, which may not be the cause.
            messages = [entry.message for entry in self.transform.error_log] or [str(error)]
            raise UsageError(f"{self.path}: {_one_line(' '.join(messages))}") from None
        for entry in self.transform.error_log:
            warn(f"{self.path}: {_one_line(entry.message)}")
        return result


def _one_line(message: object) -> str:
    return " ".join(str(message).split())
