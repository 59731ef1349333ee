"""A policy, compiled into one `Rule` for each element, as the elements turn up."""

from functools import lru_cache

from chowder._core import tags, urls
from chowder._events import Start, Tag, tag_named, tag_table
from chowder.filters._sanitize import walk
from chowder.filters._sanitize.defaults import NEVER_TAGS
from chowder.filters._sanitize.policy import Policy
from chowder.filters._sanitize.values import LINKS, PAINT_ATTRIBUTES, holds_urls
from chowder.filters._sanitize.walk import DROP, ESCAPE, KEEP, UNWRAP, Rule

_ACTIONS = {"unwrap": UNWRAP, "drop": DROP, "escape": ESCAPE}
_SKELETON = frozenset({"html", "head", "body"})
_HOLLOW = frozenset({"iframe", "noembed", "noframes"})
# An HTML element by one of these names would come back in another namespace, or as another element.
_CHANGELINGS = frozenset({"svg", "math", "mglyph", "malignmark"})
_FOREIGN = {name.lower() for name in tags.SVG_ELEMENTS | tags.MATH_ELEMENTS}
_NOT_HTML = _FOREIGN - tags.HTML_ELEMENTS | {"image"}


class Rules:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.by_id: list[Rule | None] = tag_table({}, None)
        # For elements with no id: the names that the policy or the standard knows, and the rest.
        self.by_name: dict[tuple[str, str], Rule] = {}
        self.named = policy.tags | policy.actions.keys() | policy.rename.keys()
        self.other = self._compile(tag_named("unknown"), "", "html")

    def rule_for(self, tag: Tag) -> Rule:
        name = tag.name.lower() if tag.name.isascii() else tag.name
        if tag.id:
            rule = self.by_id[tag.id] = self._compile(tag, name, tag.namespace)
            return rule
        if name not in self.named and name not in tags.HTML_ELEMENTS:
            return self.other
        # XML input has namespaces that mean nothing once the element is written as HTML.
        namespace = tag.namespace if tag.namespace in tags.ELEMENTS else ""
        if (name, namespace) not in self.by_name:
            read_as = tag if namespace in ("svg", "math") else tag_named(name)
            self.by_name[name, namespace] = self._compile(read_as, name, namespace)
        return self.by_name[name, namespace]

    def meets_conditions(self, start: Start) -> bool:
        for name, allowed in self.policy.only_if[start.name.lower()].items():
            if (usual := start.get(name)) is not None and usual.lower() not in allowed:
                return False
            # XML input may have the name again, in another case.
            found = {value.lower() for key, value in start.attrs.items() if key.lower() == name}
            if not found or not found <= allowed:
                return False
        return True

    def stand_in(self, start: Start) -> Start:
        return start.replace(name=self.policy.rename[start.name.lower()])

    def _compile(self, tag: Tag, name: str, namespace: str) -> Rule:
        policy = self.policy
        is_listed = name in policy.tags and name not in policy.actions
        is_kept = is_listed and name not in NEVER_TAGS and _is_stable(tag, name, namespace)
        rule = Rule(tag, self._attribute_checks(name) if is_kept else {})
        rule.refusal = self._refusal(tag, name)
        rule.action = KEEP if is_kept else rule.refusal
        is_foreign = tag.flags & tags.FOREIGN
        traits = {
            walk.SEPARATES: tag.flags & tags.BLOCK or name == "br",
            walk.SKELETON: name in _SKELETON,
            walk.CONDITIONAL: name in policy.only_if,
            walk.LINK: name in LINKS and policy.link_rel,
            walk.SHEET: name == "style",
            walk.HOLLOW: name in _HOLLOW,
            walk.NEVER: is_listed and name in NEVER_TAGS,
            walk.RENAMED: name in policy.rename and not (name in policy.actions or is_foreign),
        }
        rule.traits = sum(trait for trait, applies in traits.items() if applies)
        return rule

    def _refusal(self, tag: Tag, name: str) -> int:
        if name in self.policy.actions:
            return _ACTIONS[self.policy.actions[name]]
        if name in _SKELETON:
            return UNWRAP
        if self.policy.refused == "unwrap" and tag.flags & tags.UNRENDERED:
            return DROP
        return _ACTIONS[self.policy.refused]

    def _attribute_checks(self, element: str) -> dict[str, int]:
        listed = self.policy.attributes
        names = listed.get("*", frozenset()) | listed.get(element, frozenset())
        if not self.policy.css_properties:
            names -= {"style"}
        checks = {name: self._check(element, name) for name in names}
        if element in LINKS and self.policy.link_rel:
            checks.setdefault("rel", walk.ASK)  # Or a second pass would refuse what the first adds.
        return checks

    def _check(self, element: str, name: str) -> int:
        policy = self.policy
        if name == "style" or (name.endswith("*") and name != "aria-*"):
            return walk.ASK
        if name in PAINT_ATTRIBUTES:
            return walk.NO_FUNCTION
        if not holds_urls(element, name):
            return walk.ANY_VALUE
        allows_the_web = (
            policy.relative_urls
            and policy.url_schemes >= {"http", "https"}
            and policy.url_hosts is None
            and policy.resource_hosts is None
        )
        if not allows_the_web:
            return walk.ASK
        return walk.WEB_URL if name in urls.URL_ATTRIBUTES else walk.WEB_URLS


def _is_stable(tag: Tag, name: str, namespace: str) -> bool:
    """Whether a parser can give this element back as itself."""
    if namespace in ("svg", "math"):
        return tag.id != 0
    return name not in _CHANGELINGS and (namespace != "html" or name not in _NOT_HTML)


@lru_cache(maxsize=64)
def rules_of(policy: Policy) -> Rules:
    return Rules(policy)
