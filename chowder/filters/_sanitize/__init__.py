"""The sanitizer. `policy` says what is allowed; the other modules enforce it."""

from chowder.filters._sanitize.elements import is_sanitizing, sanitize
from chowder.filters._sanitize.policy import Policy
from chowder.filters._sanitize.removal import Removal

__all__ = ["Policy", "Removal", "is_sanitizing", "sanitize"]
