"""The default policy, widened for harmless elements that a caller asks to keep as HTML."""

from functools import lru_cache

from chowder.filters._sanitize.policy import Policy

MEDIA = frozenset({"audio", "video"})
_MEDIA_ATTRIBUTES = {
    "audio video": "controls loop muted src",
    "video": "height poster width",
    "track": "default kind label src srclang",
}


@lru_cache(maxsize=16)
def default_keeping(names: frozenset[str]) -> Policy:
    """Of `names` it adds only players and custom elements, none of which runs anything."""
    policy = Policy.default()
    if custom := {name for name in names if "-" in name}:
        policy = policy.extend(tags=custom)
    if names & MEDIA:
        policy = policy.extend(tags=MEDIA | {"track"}, attributes=_MEDIA_ATTRIBUTES)
    return policy
