"""Sizes as people type them."""

import re

_UNITS = "kmgt"


def read_size(text: str) -> int | None:
    """A whole number, or a number with a unit: 5000, 200MB, 1.5GiB. None for anything else."""
    match = re.fullmatch(rf"(\d{{1,18}})(?:(\.\d+)? ?([{_UNITS}])(i?))? ?b?", text.strip().lower())
    if match is None:
        return None
    whole, fraction, unit, is_binary = match.groups()
    scale: int = (1024 if is_binary else 1000) ** (_UNITS.index(unit) + 1 if unit else 0)
    return int(whole) * scale + round(float(fraction or 0) * scale)
