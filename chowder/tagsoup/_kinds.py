"""A schema in the form that the balancer reads: groups are bits, and parents are links."""

from __future__ import annotations

from collections.abc import Iterable

from chowder._events import Tag, tag_named
from chowder.tagsoup._balancer import Kind
from chowder.tagsoup._names import event_namespace, invented_namespace, repaired_name
from chowder.tagsoup._schema import ANY, MOST_GROUPS, ROOT, TEXT, Element, Schema
from chowder.tagsoup._spans import AttributeRules


class Kinds:
    def __init__(self, schema: Schema) -> None:
        self.namespace = event_namespace(schema.namespace)
        self.schema = schema
        self.bits = {"root": ROOT, "text": TEXT, "*": ANY}
        self.no_attributes = AttributeRules({}, schema)
        self.declared: dict[str, Kind] = {}
        for name, element in schema.elements.items():
            if name.lower() in self.declared:
                raise ValueError(f"element {name!r} is declared twice")
            if repaired_name(name) != name:
                raise ValueError(f"{name!r} is not an XML name")
            kind = self.declare(name, element)
            self.declared[kind.key] = kind
        for name, element in schema.elements.items():
            self.declared[name.lower()].parent = self.find(element.parent, f"parent of {name!r}")
        for kind in self.declared.values():
            self.check_ancestors(kind)
        roots = (kind for kind in self.declared.values() if kind.member_of & ROOT)
        self.root = next(roots, None)
        self.text = Kind(tag_named("#text", ""), 0, TEXT, self.no_attributes)
        self.text.parent = self.find(schema.text_parent, "text_parent")

    def bogon(self, name: str) -> Kind:
        schema = self.schema
        # An empty root could not hold the rest of the document.
        may_be_root = schema.root_bogons and not schema.bogons_empty
        kind = Kind(
            self.tag_for(name),
            0 if schema.bogons_empty else ANY,
            ANY if may_be_root else ANY - ROOT,
            self.no_attributes,
        )
        kind.parent = self.root
        return kind

    def declare(self, name: str, element: Element) -> Kind:
        schema = self.schema
        member_of = self.mask(element.member_of)
        if "root" not in element.member_of:
            member_of &= ~ROOT
        attributes = dict(element.attributes)
        for common, attribute in schema.attributes.items():
            attributes.setdefault(common, attribute)
        kind = Kind(
            self.tag_for(name),
            self.mask(element.contains),
            member_of,
            AttributeRules(attributes, schema),
        )
        kind.restartable = element.restartable and schema.restart_elements
        kind.unclosable = element.unclosable
        kind.raw_text = element.raw_text and schema.cdata_elements
        return kind

    def tag_for(self, name: str) -> Tag:
        prefix, colon, _ = name.partition(":")
        return tag_named(name, invented_namespace(prefix) if colon else self.namespace)

    def mask(self, groups: Iterable[str]) -> int:
        mask = 0
        for group in groups:
            if group not in self.bits:
                if len(self.bits) == MOST_GROUPS + 3:
                    raise ValueError(f"a schema may have at most {MOST_GROUPS} groups")
                self.bits[group] = 1 << len(self.bits) - 1
            mask |= self.bits[group]
        return mask

    def find(self, name: str | None, role: str) -> Kind | None:
        if name is None:
            return None
        if name.lower() not in self.declared:
            raise ValueError(f"the {role} is {name!r}, which the schema does not declare")
        return self.declared[name.lower()]

    def check_ancestors(self, kind: Kind) -> None:
        ancestor = kind.parent
        for _ in self.declared:
            if ancestor is None:
                return
            ancestor = ancestor.parent
        raise ValueError(f"the parents of {kind.tag.name!r} form a circle")
