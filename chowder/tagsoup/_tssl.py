"""Read TSSL, the XML format of TagSoup's schemas. An element's default parent encloses it."""

import os
from xml.etree import ElementTree

from chowder.tagsoup._schema import Attribute, Element, Schema

Node = ElementTree.Element

# What each type of element holds besides the groups that it lists.
_CONTENT = {
    "element": "",
    "empty": "",
    "any": "*",
    "mixed": "text",
    "string": "text",
    "cdata": "text",
}


def read_tssl(path: str | os.PathLike[str]) -> Schema:
    try:
        return _schema(ElementTree.parse(path).getroot())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise ValueError(f"{os.fspath(path)} is not a valid TSSL schema: {error}") from None


def _schema(root: Node) -> Schema:
    if _name_of(root) != "schema":
        raise ValueError(f"its root is <{_name_of(root)}>, not <schema>")
    # A file's own groups must not be taken for the built-in ones.
    groups = {
        name: f"{name}-group" if name in ("text", "root", "*") else name
        for name in (_needed(node, "id") for node in root.findall("{*}group"))
    }
    parents = {child: node.get("name") for node in root.iter() for child in node}
    parents.update(dict.fromkeys(root))
    nodes: dict[str, Node] = {}
    for node in root.findall(".//{*}element"):
        if nodes.setdefault(_needed(node, "name"), node) is not node:
            raise ValueError(f"element {node.get('name')!r} is declared twice")
    text_parents = (name for name, node in nodes.items() if node.get("text-parent") == "true")
    return Schema(
        elements={name: _element(node, parents[node], groups) for name, node in nodes.items()},
        attributes=_attributes(root),
        entities={_needed(node, "name"): _character(node) for node in root.findall("{*}entity")},
        text_parent=next(text_parents, None),
        namespace=root.get("ns", ""),
        prefix=root.get("prefix", ""),
    )


def _element(node: Node, parent: str | None, groups: dict[str, str]) -> Element:
    kind = _choice(node, "type", *_CONTENT)
    close_mode = node.get("closeMode") and _choice(node, "closeMode", "restartable", "unclosable")
    member_of = _groups(node, "memberOf", groups)
    for marker, group in ("isRoot", "root"), ("memberOfAny", "*"):
        if node.find("{*}" + marker) is not None:
            member_of.append(group)
    return Element(
        contains=_groups(node, "contains", groups) + _CONTENT[kind].split(),
        member_of=member_of,
        parent=parent,
        restartable=close_mode == "restartable",
        unclosable=close_mode == "unclosable",
        raw_text=kind == "cdata",
        attributes=_attributes(node),
    )


def _groups(node: Node, relation: str, groups: dict[str, str]) -> list[str]:
    names = [_needed(child, "group") for child in node.findall("{*}" + relation)]
    for name in names:
        if name not in groups:
            raise ValueError(f"element {node.get('name')!r} names the undeclared group {name!r}")
    return [groups[name] for name in names]


def _attributes(node: Node) -> dict[str, Attribute]:
    return {
        _needed(child, "name"): Attribute(child.get("type", "CDATA"), child.get("default"))
        for child in node.findall("{*}attribute")
    }


def _character(entity: Node) -> str:
    code = _needed(entity, "codepoint")
    try:
        return chr(int(code, 16)).encode().decode()  # A surrogate fails.
    except (ValueError, OverflowError):
        raise ValueError(f"{code!r} is not a code point in hexadecimal") from None


def _choice(node: Node, attribute: str, *choices: str) -> str:
    value = _needed(node, attribute)
    if value not in choices:
        raise ValueError(f"{attribute} is one of {', '.join(choices)}, not {value!r}")
    return value


def _needed(node: Node, attribute: str) -> str:
    value = node.get(attribute)
    if value is None:
        raise ValueError(f"an <{_name_of(node)}> has no {attribute}")
    return value


def _name_of(node: Node) -> str:
    return node.tag.rpartition("}")[2]
