"""Forgiving XML: nothing is implied. An end tag closes its element and all that is open in it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from chowder._core.aliases import Index
from chowder._events import Doctype, End, Start, Text, tag_named
from chowder.tagsoup._attributes import declares_namespaces
from chowder.tagsoup._balancer import Balancer
from chowder.tagsoup._names import event_namespace, invented_namespace

if TYPE_CHECKING:
    from chowder.tagsoup._schema import Schema

# Every element in a namespace carries its URI, and a writer may have to repeat it for each.
LONGEST_NAMESPACE = 1024


class XmlBalancer(Balancer):
    def __init__(self, schema: Schema, context: str | None, *options: Any) -> None:
        Balancer.__init__(self, schema, *options)
        self.is_fragment = context is not None
        self.has_root = False
        self.has_cut_namespace = False
        foreign = context is not None and context.split()[0] in ("svg", "math")
        default = context.split()[0] if context and foreign else event_namespace(schema.namespace)
        self.namespaces = {"": default}  # By prefix.
        # For each declaration in scope: its element's depth, its prefix and what that meant before.
        self.shadowed: list[tuple[int, str, str | None]] = []

    def doctype(self, token: Doctype) -> Index:
        # The XHTML document types all give `xmlns` a fixed default.
        if self.in_prolog and token.name.lower() == "html" and not self.namespaces[""]:
            self.namespaces[""] = "html"
        return Balancer.doctype(self, token)

    def start(self, token: Start) -> Index:
        name = token._tag.name
        if not self.depth:
            if self.has_root and not self.is_fragment:
                self.report("content-outside-root")
            self.has_root = True
        is_empty = token._self_closing
        if not self.make_room(name, not is_empty):
            return 0
        if self.shadowed:
            self.leave_scopes()
        if declares_namespaces(token):
            token = self.declare(token)
        self.push(token._with_tag(tag_named(name, self.namespace_of(name))), name)
        if is_empty:
            self.pop()
        return 0

    def namespace_of(self, name: str) -> str:
        if ":" not in name:
            return self.namespaces[""]
        prefix = name.partition(":")[0]
        return self.namespaces.get(prefix) or (prefix and invented_namespace(prefix))

    def declare(self, token: Start) -> Start:
        """Bring a tag's declarations into scope. Return the tag, with any long URI cut."""
        cut = {}
        for name, uri in token.attrs.items():
            if name == "xmlns" or (name.startswith("xmlns:") and name != "xmlns:"):
                prefix = name[len("xmlns:") :]
                self.shadowed.append((self.depth + 1, prefix, self.namespaces.get(prefix)))
                self.namespaces[prefix] = event_namespace(uri[:LONGEST_NAMESPACE])
                if len(uri) > LONGEST_NAMESPACE:
                    cut[name] = uri[:LONGEST_NAMESPACE]
        if cut and not self.has_cut_namespace:
            self.has_cut_namespace = True
            self.on_limit.warn(f"namespace: a URI was cut to {LONGEST_NAMESPACE:,} characters")
        return token.replace(attrs={**token.attrs, **cut}) if cut else token

    def leave_scopes(self) -> Index:
        """Undo the declarations of the elements that have ended."""
        while self.shadowed and self.shadowed[-1][0] > self.depth:
            _, prefix, namespace = self.shadowed.pop()
            if namespace is None:
                del self.namespaces[prefix]
            else:
                self.namespaces[prefix] = namespace
        return 0

    def end(self, token: End) -> Index:
        name = token._tag.name
        if self.absorbs(name):
            return 0
        depth = self.depth_of(name)
        if not depth:
            return self.report("unexpected-end-tag")
        if depth < self.depth:
            self.report("unclosed-element")
        return self.pop_to(depth - 1)

    def text(self, token: Text) -> Index:
        if not self.depth and not self.is_fragment:
            if token._is_blank():
                return 0
            self.report("content-outside-root")
        self.out.append(token)
        return 0

    def finish(self) -> Index:
        if self.depth:
            self.report("unclosed-element")
        return self.pop_to(0)
