"""The default policy, widened by harmless things that a caller has asked for."""

from functools import lru_cache

from chowder.filters._sanitize.policy import Policy

MEDIA = frozenset({"audio", "video"})
_MEDIA_ATTRIBUTES = {
    "audio video": "controls loop muted src",
    "video": "height poster width",
    "track": "default kind label src srclang",
}


@lru_cache(maxsize=16)
def default_keeping(names: frozenset[str], file_urls: bool = False) -> Policy:
    """Of `names` it adds only players and custom elements, none of which runs anything."""
    policy = Policy.default()
    if custom := {name for name in names if "-" in name}:
        policy = policy.extend(tags=custom)
    if names & MEDIA:
        policy = policy.extend(tags=MEDIA | {"track"}, attributes=_MEDIA_ATTRIBUTES)
    return policy.extend(url_schemes="file") if file_urls else policy
