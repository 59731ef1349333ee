"""Whether an element in or around SVG and MathML will be parsed back into the same namespace.

HTML has no syntax for namespaces: a parser infers each from the parent. Taking a parent away, or
writing a nesting that a parser repairs, can therefore move what follows into another namespace,
where the same name means something else. Such an element is refused.
"""

from chowder._core.tags import FOREIGN, HTML_INTEGRATION_POINT, MATH_TEXT, TABLE_PART
from chowder._events import Tag
from chowder.filters._sanitize._ancestors import Ancestors

# Their tags reach past the SVG or MathML around them, or change how what follows is parsed.
_NEVER_INSIDE = frozenset("body frame frameset head html style template title".split())
_TABLE_PARENTS = {
    "td": ("tr",),
    "th": ("tr",),
    "tr": ("tbody", "thead", "tfoot"),
    "col": ("colgroup",),
}


def fits(tag: Tag, ancestors: Ancestors) -> bool:
    parent = ancestors.parent()
    if (
        parent is not None
        and parent.flags & FOREIGN
        and not parent.flags & (HTML_INTEGRATION_POINT | MATH_TEXT)
    ):
        if parent.name == "annotation-xml":  # An attribute decides how it reads other children.
            return tag.namespace == tag.name == "svg"
        return tag.namespace == parent.namespace
    if tag.flags & FOREIGN:
        return tag.name == tag.namespace
    if tag.flags & TABLE_PART:
        return parent is not None and parent.name in _TABLE_PARENTS.get(tag.name, ("table",))
    if tag.name in ("a", "table"):
        # A stray `</a>` would close SVG's `a`, and `<table>` can close the table around it.
        return not ancestors.has_kept(tag.name)
    return tag.name not in _NEVER_INSIDE
