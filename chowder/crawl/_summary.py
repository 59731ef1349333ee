"""The count of what a crawl did."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from chowder.crawl._pages import kind_of

if TYPE_CHECKING:
    from chowder.crawl._records import Outcome

_VERSION = 1
# Failures that say an input is not what it was taken for, rather than that a record is bad.
_UNUSABLE = {"input", "field", "json"}


@dataclass
class Summary:
    """What became of every record read: `read` = `converted` + `skipped` + `failed`."""

    converted: int = 0
    skipped_by_reason: Counter[str] = field(default_factory=Counter)
    failed_by_reason: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)

    @property
    def skipped(self) -> int:
        return self.skipped_by_reason.total()

    @property
    def failed(self) -> int:
        return self.failed_by_reason.total()

    @property
    def read(self) -> int:
        return self.converted + self.skipped + self.failed

    def to_dict(self) -> dict[str, Any]:
        return {
            "version": _VERSION,
            "read": self.read,
            "converted": self.converted,
            "skipped": self.skipped,
            "failed": self.failed,
            "skipped_by_reason": dict(sorted(self.skipped_by_reason.items())),
            "failed_by_reason": dict(sorted(self.failed_by_reason.items())),
            "warnings": dict(sorted(self.warnings.items())),
        }

    def __str__(self) -> str:
        text = (
            f"{self.read} read = {self.converted} converted"
            f" + {self.skipped} skipped{_reasons(self.skipped_by_reason)}"
            f" + {self.failed} failed{_reasons(self.failed_by_reason)}"
        )
        return f"{text}; warnings{_reasons(self.warnings)}" if self.warnings else text

    def _count(self, outcome: Outcome) -> None:
        if outcome.status == "converted":
            self.converted += 1
            if outcome.warnings:
                self.warnings.update(set(map(kind_of, outcome.warnings)))
        elif outcome.status == "skipped":
            self.skipped_by_reason[outcome.reason] += 1
        elif outcome.status == "failed":
            self.failed_by_reason[outcome.reason] += 1

    def _restore(self, saved: dict[str, Any]) -> None:
        self.converted = saved["converted"]
        self.skipped_by_reason = Counter(saved["skipped_by_reason"])
        self.failed_by_reason = Counter(saved["failed_by_reason"])
        self.warnings = Counter(saved["warnings"])

    @property
    def _unusable(self) -> bool:
        return 0 < self.failed == self.read and self.failed_by_reason.keys() <= _UNUSABLE


def _reasons(counts: Counter[str]) -> str:
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return f" ({', '.join(f'{reason}: {count}' for reason, count in ordered)})" if counts else ""
