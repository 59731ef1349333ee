"""Seeded tag soup. `soup` avoids TagSoup's known bugs; `noise` avoids nothing."""

from chowder import Schema

NAMES = sorted(Schema.named("tagsoup").elements.keys() - {"script", "style"})
COMMON = "a b i p div li ul table tr td form span font select option body html head dd h1".split()
BOGONS = "foo Foo FOO bar-baz section svg my.tag _x é".split()
PREFIXED = "o:p O:P x:y:z xml:q p:".split()
ATTRIBUTES = (
    "id ID class name href shape align type colspan title lang data-x onClick 1a -b a.b c$d é "
    "xmlns xmlns:o xml:lang o:k xlink:href"
).split()
VALUES = ["x", "A b", "  a   b ", "", "a\nb\tc", "&amp;", "&lt;&copy;", "?a=1&copy=2&b", "&#65;é>"]
TEXTS = [
    *("x", "two words", " ", "\n", " \n\t", "\r\n", "a\rb", "é", "\xa0", "\u2003", "\x01", "\x96"),
    *("&amp;", "&amp ", "&copyx ", "&nbsp;", "&#65;", "&#x42 ", "&#150;", "&#32;", "&no;", "& "),
    *("&&", "&;", "&#;", "&#x;", "&#65x", "&agr;", "&lang;", "< ", "<\n", ">", '"', "\\", "]]>"),
]
OTHERS = [
    *("<!--c-->", "<!-- a -- b -->", "<!---->", "<!-x-->", "<!-->x-->", "<!--a--!>b-->"),
    *("<?pi?>", "<?pi data?>", "<?php echo 1 >", "<?xml version='1.0'?>", "<?a:b  c?>"),
    *("<![CDATA[<b>&amp;]]>", "<![CDATA[ ]]>", "<![if x]>", "<![endif]>", "<!ELEMENT a>", "</>"),
    *("<script>a<b>&amp;</script>", "<style> p>q </STYLE >", "<script/></b>", "<script> </script>"),
]
PROLOGS = [
    *("", "", "", "\n", "<!DOCTYPE html>\n", "<!DOCTYPE x SYSTEM 's'>"),
    '<?xml version="1.0"?>\n<!DOCTYPE HTML PUBLIC "-//W3C//DTD  HTML 4.01//EN" "strict.dtd">',
]
FLAGS = (
    "--html --omit-xml-declaration --method=html --doctype-system=s.dtd --doctype-public=p --pyx "
    "--nons --nobogons --nodefaults --nocolons --norestart --ignorable --emptybogons --any "
    "--norootbogons --lexical --nocdata --output-encoding=utf-8"
).split()


def random_flags(random, always=()):
    flags = list(dict.fromkeys([*always, *random.sample(FLAGS, random.randint(0, 5))]))
    if {"--html", "--nons"} & set(flags):  # The jar then leaves a forced doctype nameless.
        flags = [flag for flag in flags if not flag.startswith("--doctype")]
    return flags


def soup(random, flags=(), size=30):
    loses_prefixes = any(flag.startswith(("--html", "--nons", "--doctype")) for flag in flags)
    bogons = BOGONS + ([] if loses_prefixes else PREFIXED)
    attributes = [a for a in ATTRIBUTES if a.lower() != "id" or "--nodefaults" not in flags]
    names = [name for name in NAMES if name != "wbr"]

    def name():
        chosen = random.choice(random.choice([COMMON, COMMON, names, bogons]))
        return chosen.upper() if random.random() < 0.1 else chosen

    def attribute():
        key, value = random.choice(attributes), random.choice(VALUES)
        return random.choice([f' {key}="{value}"', f"\n{key} = '{value}'", f" {key}=v", f" {key}"])

    def start():
        pairs = "".join(attribute() for _ in range(random.choice([0, 0, 0, 1, 2, 4])))
        may_close = not pairs or pairs.endswith('"')
        return f"<{name()}{pairs}{random.choice(['', '', '', '', '', '/', ' /']) * may_close}>"

    def token():
        kind = random.random()
        if kind < 0.45:
            return start()
        if kind < 0.65:
            return f"</{name()}{random.choice(['', '', '', ' ', ' junk'])}>"
        return random.choice(TEXTS if kind < 0.92 else OTHERS)

    first = "<html>" if {"--emptybogons", "--ignorable"} & set(flags) else ""
    return random.choice(PROLOGS) + first + "".join(token() for _ in range(random.randint(0, size)))


def noise(random, size=40):
    pieces = [
        *"<<<>>>//!?-[]&#;=\"' \n\r\0:aBp1é😀\x85\uffff",
        *"<![CDATA[ ]]> <!-- --> <!DOCTYPE <?x ?> <script> </script <b <p <a </b> </p>".split(),
        *("<table>", "<li>", " xmlns=", " xmlns:a=", "<a:b", "&amp", "&#x", " xml:id=", "<html>"),
    ]
    return "".join(random.choices(pieces, k=random.randint(0, size)))
