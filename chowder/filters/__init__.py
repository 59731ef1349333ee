"""Filters: each is a function from events to events, and keeps them balanced.

A filter checks its arguments when it is called, and reads nothing until it is iterated. It passes a
document of any size in flat memory, unless its entry says that it holds something.
"""

from chowder._core.lazy import export_lazily

export_lazily(
    __name__,
    {
        "_absolute_urls": "absolute_urls",
        "_checked": "checked",
        "_collapse_whitespace": "collapse_whitespace",
        "_drop_comments": "drop_comments",
        "_edit": "edit subtrees",
        "_images": "save_images",
        "_linkify": "linkify",
        "_main_content": "main_content",
        "chowder._metadata": "collect_metadata",
        "_idioms": "normalize",
        "_preset": "preset",
        "_prune_empty": "prune_empty",
        "_rewrite_urls": "rewrite_urls",
        "_sanitize": "sanitize Policy Removal",
        "_select": "select drop unwrap empty",
        "_set_attrs": "rename set_attrs drop_attrs",
        "chowder._visitor": "visit VisitContext",
    },
)
