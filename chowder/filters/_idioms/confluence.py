"""Confluence's storage format, which its API and its XML exports hold."""

from urllib.parse import quote

from chowder.tree import Element, Fragment, Node

CALLOUTS = {
    "info": "note",
    "note": "important",
    "tip": "tip",
    "warning": "warning",
    "panel": "note",
}
EMOTICONS = {"tick": "✅", "cross": "❌", "warning": "⚠️", "information": "ℹ️", "smile": "🙂"}
# The attributes by which a resource is named, the best first.
NAMES = ("ri:value", "ri:filename", "ri:content-title", "ri:space-key", "ri:username")
TASK_FIELDS = r":scope > :is(ac\:task-id, ac\:task-uuid, ac\:task-status)"


def _child(element: Element, *names: str) -> Element | None:
    children = (child for child in element.children if isinstance(child, Element))
    return next((child for child in children if child.name.startswith(names)), None)


def macro(element: Element) -> Node | None:
    name = element.get("ac:name")
    settings = {each.get("ac:name"): each for each in element.query(r":scope > ac\:parameter")}
    texts = {key: each.text.strip() for key, each in settings.items()}
    title = [Element("p", Element("strong", texts["title"]))] if texts.get("title") else []
    if code := _child(element, "ac:plain-text-body"):
        attrs = {"class": f"language-{texts['language']}"} if texts.get("language") else {}
        return Fragment(title, Element("pre", Element("code", attrs, code.text)))
    if body := _child(element, "ac:rich-text-body"):
        if name in CALLOUTS:
            return Element("div", {"class": f"admonition {CALLOUTS[name]}"}, title, body.children)
        return Element("div", title, body.children)
    if name == "anchor":
        return Element("a", {"id": texts.get("", "")})
    # Such as a status, a ticket, an included page or an embedded file.
    label = texts.get("title") or texts.get("key") or ""
    return Fragment(label, (child for each in settings.values() for child in _resources(each)))


def _resources(parameter: Element) -> list[Element]:
    links = parameter.query(r"ac\:link")
    return links or ([Element("ac:link", parameter.children)] if _child(parameter, "ri:") else [])


def _named(element: Element) -> tuple[str, str]:
    """The name of the resource within, and a relative address for it."""
    resource = _child(element, "ri:")
    name = next(filter(None, map(resource.get, NAMES)), "") if resource else ""
    return name, name if resource is not None and resource.get("ri:value") else quote(name)


def link(element: Element) -> Node | None:
    name, url = _named(element)
    anchor = element.get("ac:anchor")
    body = _child(element, "ac:link-body", "ac:plain-text-link-body")
    content = body.children if body is not None and body.first_child else name or anchor or ""
    url += f"#{quote(anchor)}" if anchor else ""
    return Element("a", {"href": url}, content) if url else Fragment(content)


def image(element: Element) -> Node | None:
    alt = element.get("ac:alt") or element.get("ac:title") or ""
    picture = Element("img", {"src": _named(element)[1], "alt": alt})
    caption = _child(element, "ac:caption")
    return (
        Element("figure", picture, Element("figcaption", caption.children)) if caption else picture
    )


def task(element: Element) -> Node | None:
    box = Element("input", {"type": "checkbox"})
    for field in element.query(TASK_FIELDS):
        if field.text.strip() == "complete":
            box.attrs["checked"] = ""
        field.remove()
    return Element("li", box, element.children)


def emoticon(element: Element) -> Node | None:
    name = element.get("ac:name") or ""
    return Fragment(element.get("ac:emoji-fallback") or EMOTICONS.get(name, f":{name}:"))
