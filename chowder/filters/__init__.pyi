from chowder._metadata import collect_metadata
from chowder._visitor import VisitContext, visit
from chowder.filters._absolute_urls import absolute_urls
from chowder.filters._checked import checked
from chowder.filters._collapse_whitespace import collapse_whitespace
from chowder.filters._drop_comments import drop_comments
from chowder.filters._edit import edit, subtrees
from chowder.filters._idioms import normalize
from chowder.filters._images import save_images
from chowder.filters._linkify import linkify
from chowder.filters._main_content import main_content
from chowder.filters._preset import preset
from chowder.filters._prune_empty import prune_empty
from chowder.filters._rewrite_urls import rewrite_urls
from chowder.filters._sanitize import Policy, Removal, sanitize
from chowder.filters._select import drop, empty, select, unwrap
from chowder.filters._set_attrs import drop_attrs, rename, set_attrs

__all__ = [
    "Policy",
    "Removal",
    "VisitContext",
    "absolute_urls",
    "checked",
    "collapse_whitespace",
    "collect_metadata",
    "drop",
    "drop_attrs",
    "drop_comments",
    "edit",
    "empty",
    "linkify",
    "main_content",
    "normalize",
    "preset",
    "prune_empty",
    "rename",
    "rewrite_urls",
    "sanitize",
    "save_images",
    "select",
    "set_attrs",
    "subtrees",
    "unwrap",
    "visit",
]
