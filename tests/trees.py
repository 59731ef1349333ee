"""Events as the tree dumps of html5lib-tests, and lexbor's tree in the same form."""

from selectolax.lexbor import LexborHTMLParser

from chowder import Comment, Doctype, End, Instruction, Start, Text

FOREIGN_ATTRIBUTES = {
    *(f"xlink:{name}" for name in "actuate arcrole href role show title type".split()),
    *("xml:lang", "xml:space", "xmlns:xlink"),
}


def joined(events):
    """Adjacent texts as one, and the attributes of an end moved to its start."""
    result, starts = [], []
    for event in events:
        if isinstance(event, Text) and result and isinstance(result[-1], Text):
            event = Text(result.pop().text + event.text)
        elif isinstance(event, Start):
            starts.append(len(result))
        elif isinstance(event, End):
            index = starts.pop()
            start = result[index]
            assert (start.name, start.namespace) == (event.name, event.namespace)
            if event.attrs:
                result[index] = start.replace(attrs={**start.attrs, **event.attrs})
                event = End(event.name)
        result.append(event)
    assert not starts
    return result


def dump(events, *, lexbor=False):
    """The two forms differ in their margin, their instructions and the order of attributes."""
    lines, depth = [], 0

    def add(line, deeper=0):
        lines.append(("" if lexbor else "| ") + "  " * (depth + deeper) + line)

    for event in joined(events):
        match event:
            case Start(name, attrs, namespace):
                add(f"<{name}>" if namespace == "html" else f"<{namespace} {name}>")
                shown = {
                    key.replace(":", " ")
                    if namespace != "html" and key in FOREIGN_ATTRIBUTES
                    else key: value
                    for key, value in attrs.items()
                }
                for key in sorted(shown):
                    add(f'{key}="{shown[key]}"', 1)
                depth += 1
                if (name, namespace) == ("template", "html"):
                    add("content")
                    depth += 1
            case End(name, namespace):
                depth -= 2 if (name, namespace) == ("template", "html") else 1
            case Text(text):
                add(f'"{text}"')
            case Comment(text):
                add(f"<!-- {text} -->")
            case Instruction(target, text):
                add(f"<?{target} {text}?>")
            case Doctype(name, public_id, system_id):
                ids = f' "{public_id or ""}" "{system_id or ""}"' if public_id or system_id else ""
                add(f"<!DOCTYPE {name}{ids}>")
    return "\n".join(lines)


def lexbor_dump(source, **options):
    return (LexborHTMLParser(source, **options).html_pretty(html5test=True) or "").removesuffix(
        "\n"
    )


def text_of(events):
    return "".join(event.text for event in events if isinstance(event, Text))
