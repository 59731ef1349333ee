"""The sanitizer. `policy` says what is allowed; the other modules enforce it."""

from chowder.filters._sanitize.elements import sanitize
from chowder.filters._sanitize.policy import Policy
from chowder.filters._sanitize.removal import Removal

__all__ = ["Policy", "Removal", "sanitize"]
