"""Seeded documents that nest every construct, around text that looks like markup."""

import random
from html import escape

WORDS = ["a", "b", "word", "x1", "1", "23", "é", "日本", "i", " ", " ", " ", " ", "\n", "\xa0"]
MARKS = [
    *"*_~`[]()<>&\\#!|-+=:.,;\"'{}^$@/「」€—",
    *"** __ ~~ `` ``` --- ... === 1. 2) &amp; &#35; <b> </i> <!-- [x] [1] ]( ]: ![ a@b.c".split(),
    *["- ", "# ", "> ", "* ", "1. ", "a. ", "(a) ", ": ", "| - |", ":a:", "[^", "http://a.b/c_d"],
]
URLS = [
    *"/a /a_b_c /a*b* /(a) /a)b /a(b /a?b=1&c=2 /a&copy;b /a\\b /a|b /a[1] /<a> /a`b /é".split(),
    *["/a b", "http://a.b/c_d", "mailto:a@b.c", '/a"b', "/{a}", "/~a~", "/a^b^"],
]
INLINE = "b i s code strong em span a".split()


class Generator:
    def __init__(self, seed, images=True):
        self.random = random.Random(seed)
        self.images = images
        self.mark_share = self.random.choice([0.1, 0.4, 0.8])

    def some(self, make, most):
        return "".join(make() for _ in range(self.random.randint(1, most)))

    def piece(self):
        is_mark = self.random.random() < self.mark_share
        return self.random.choice(MARKS if is_mark else WORDS)

    def text(self):
        return escape(self.some(self.piece, 4))

    def target(self, name):
        title = f' title="T{self.text()}"' if self.random.random() < 0.2 else ""
        return f'{name}="{escape(self.random.choice(URLS))}"{title}'

    def phrase(self, depth=3, in_link=False):
        roll = self.random.random()
        if roll < 0.45 or depth == 0:
            return self.text()
        if roll < 0.52:
            return "<br>"
        if roll < 0.56 and self.images:
            return f'<img {self.target("src")} alt="{self.text()}">'
        tag = self.random.choice(INLINE[:-1] if in_link else INLINE)
        content = self.some(lambda: self.phrase(depth - 1, in_link or tag == "a"), 3)
        return f"<{tag}{' ' + self.target('href') if tag == 'a' else ''}>{content}</{tag}>"

    def phrases(self, in_link=False):
        return self.some(lambda: self.phrase(in_link=in_link), 4)

    def block(self, depth=3, in_link=False, in_cell=False):
        def blocks(in_link=in_link):
            return self.some(lambda: self.block(depth - 1, in_link), 2)

        kinds = "text p p heading pre hr div quote list list table style link".split()
        kind = self.random.choice(kinds if depth else kinds[:6])
        if kind == "text":
            return self.phrases(in_link)
        if kind in ("p", "heading"):
            tag = "p" if kind == "p" else f"h{self.random.randint(1, 6)}"
            return f"<{tag}>{self.phrases(in_link)}</{tag}>"
        if kind == "pre" and in_cell:  # With more lines, its row would be a record.
            return f"<pre>{self.text().replace(chr(10), ' ')}</pre>"
        if kind == "pre":
            return f"<pre>{self.some(lambda: self.text() + chr(10), 3)}</pre>"
        if kind == "hr":
            return "<hr>"
        if kind == "list":
            tag = self.random.choice(["ul", "ul", "ol", "ol start=9"])
            return f"<{tag}>{self.some(lambda: f'<li>{blocks()}</li>', 3)}</{tag[:2]}>"
        if kind == "table":
            cell = self.random.choice([self.phrases, lambda in_link: self.block(0, in_link, True)])
            row = self.some(lambda: f"<tr>{self.some(lambda: f'<td>{cell(in_link)}', 2)}", 2)
            return f"<table><tr><th>h{self.phrases(in_link)}<th>k{row}</table>"
        if kind == "link" and not in_link:
            return f"<a {self.target('href')}>{blocks(True)}</a>"
        tag = {"quote": "blockquote", "style": self.random.choice("bis")}.get(kind, "div")
        return f"<{tag}>{blocks()}</{tag}>"


def document(seed, images=True):
    """Every other one is a single paragraph."""
    generator = Generator(seed, images)
    return f"<p>{generator.phrases()}</p>" if seed % 2 else generator.some(generator.block, 2)
