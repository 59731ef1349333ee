"""Documents of any size that each lean on one rule of the schema-driven balancers."""


def _repeated(unit, before="", after=""):
    return lambda size: (before + unit * (size // len(unit)) + after).encode()


def _numbered(unit, before="", after=""):
    def shape(size):
        units = map(unit.format, range(size // len(unit.format(size // 20))))
        return (before + "".join(units) + after).encode()

    return shape


def _halves(first, second):
    return lambda size: first(size // 2) + second(size // 2)


_LONG_NAME = "n" * 5000

SHAPES = {
    # Each tag closes the last one's wrappers, and is given new ones with default attributes.
    "default-parents": _repeated("<td><hr>"),
    "implied-forms": _repeated("<input><head>"),
    "implied-selects": _repeated("<option><body>"),
    "default-attributes": _repeated("<td>"),
    "restarts": _repeated("<p>", before="<p>" + "<b><i>" * 100),
    "restarts-with-text": _repeated("<p>kelp", before="<p>" + "<strong>" * 100),
    "escaped-restarts": _repeated("<p><b title='" + '"' * 50 + "'>" + "<p>" * 200),
    "restarts-in-cells": _repeated("<a>" * 50 + "<b><i>" * 10 + "<td>" * 50),
    "growing-restarts": _numbered("<p><b class={}>"),
    "stuck-restarts": _repeated("<b><ul> "),
    "marked-elements": _halves(_repeated("<div><form>"), _repeated("</div>")),
    "end-behind-unclosable": _repeated("</h1>", before="<h1><foo>" + "<form>" * 500),
    "nested-roots": _repeated("<html>kelp "),
    "deep-bogons": _halves(_numbered("<x{}>"), _numbered("</x{}>")),
    "deep-in-hidden": _repeated("<b>squid ", before="<div>" * 505 + "<div hidden>" * 20),
    "prefixes": _numbered("<p{0}:a q{0}:b/>", before="<p>"),
    "prefixed-attributes": _repeated("<a b:c>"),
    "prefixed-elements": _repeated("<a:b/>", before="<p>"),
    "valueless-attributes": _repeated("<p 1 2 3 4 5 6 7 8>"),
    "long-spelling": _repeated("<a1/>", before=f"<p><a{'$' * 200}1>"),
    "long-name": _repeated("</>", before=f"<{_LONG_NAME}>" * 3),
    "long-namespace": _repeated("<p:a/><b p:c=''/>", before=f"<r xmlns:p='urn:{_LONG_NAME}'>"),
    "declarations-in-scope": _numbered("<a xmlns:p{0}='urn:{0}'>"),
    "many-roots": _repeated("<a/>kelp "),
    "instructions": _repeated("<?a>"),
    "open-instruction": _repeated("<b>", before="<?a "),
    "cdata-brackets": _repeated("]", before="<![CDATA["),
    "internal-subset": _repeated("<!ENTITY a '&a;&a;>'>", "<!DOCTYPE a [", "]><a>&a;</a>"),
    "open-end-tag": _repeated("a ", before="<p></"),
    "long-reference": _repeated("a", before="<p>&"),
    "newlines": _repeated("\n", before="<pre>"),
    "controls": _repeated("\x01\x85", before="<p>"),
}
