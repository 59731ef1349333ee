"""Awkward pages for main content, each of which leans on one of its searches."""

SAY = "The tide went out at dawn and left kelp along the wall, where the boats were tied up. "
POST = f"<div class=post><a href=/u/1>ann</a><div class=text>{SAY}</div></div>"

# What comes first, and what is repeated.
SHAPES = {
    "posts": ("<body class=forum><h1>Tides</h1>", POST),
    "nested-posts": ("<body class=forum>", POST.removesuffix("</div>")),
    "nested-comments": ("", f"<div class=comment><a href=/u>ann</a><p>{SAY}</p>"),
    "titles": ("<title>Tides</title>", f"<h1>Tides</h1><p>{SAY}"),
    "anchored-sections": ("", f"<section id=tides><h2>Tides</h2><pre>{SAY}</pre></section>"),
    "nested-sections": ("", f"<section id=tides><h2>Tides</h2><p>{SAY}"),
    "comment-counts": (f"<p>{SAY}", "<h3>2 comments</h3><div>x</div>"),
    "nested-comment-counts": (f"<p>{SAY}", "<div><h3>2 comments</h3></div>"),
    "signposts": (f"<article><p>{SAY * 9}", "<h3>Related</h3><div>x</div>"),
    "nested-signposts": (f"<article><p>{SAY * 9}", "<div><h3>Related</h3>"),
    "teasers": ("<h1>Tides</h1>", f"<div class=card><h2><a href=/p>A post</a></h2><p>{SAY}</div>"),
    "distinct-classes": ("", f"<div class=a{{n}}x><a href=/u>ann</a><p>{SAY}</div>"),
    "nested-links": (f"<article><p>{SAY * 9}", "<div><a href=//b.example/{n}>source</a>"),
    "captions": (f"<article><p>{SAY * 9}", f"<figure><figcaption>{{n}} {SAY}</figure>"),
    "hidden": ("", f"<div hidden><p>{SAY}</div>"),
    "nested-hidden": ("", f"<div hidden><p>{SAY}"),
    "long-class": (f"<p>{SAY}<div class='", "nav-has-side "),
    "long-heading": (f"<p>{SAY}<h1 id=a>", "<b></b>"),
    "json-ld": (f"<p>{SAY}<script type=application/ld+json>", '"@type": "T{n}", "@type":  [ '),
    "scrap-before-title": ("", "<div>x</div><div><h1>Tides</h1></div>" + f"<p>{SAY}"),
}


def page(name, size):
    opening, unit = SHAPES[name]
    return opening + "".join(unit.format(n=n) for n in range(size // len(unit)))
