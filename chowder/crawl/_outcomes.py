"""What became of each record, and the count of them all."""

from __future__ import annotations

from collections import Counter

from chowder._inputs.pages import Entry
from chowder.errors import ChowderError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from chowder.crawl._links import Links

    Record: TypeAlias = dict[str, Any]

_VERSION = 1


class CrawlError(ChowderError):
    """A crawl cannot start or go on: its inputs, its output or its saved state are unusable."""


class ChangedOptions(CrawlError):
    """`changes` has each option's name, and what it was and is."""

    def __init__(self, changes: dict[str, str]) -> None:
        super().__init__(changes)
        self.changes = changes

    def __str__(self) -> str:
        changes = "; ".join(f"{name} {change}" for name, change in self.changes.items())
        return (
            f"cannot resume with other options: {changes}. "
            "Use the same ones, or remove the .resume file to start again"
        )


class RecordError(ChowderError):
    """A record failed, and `fail_fast` was set. `record` is its error record."""

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.record = record

    def __str__(self) -> str:
        return f"{where(self.record)}: {self.record['error']}"


def kind_of(message: str) -> str:
    """The name that an error or a warning starts with."""
    return message.partition(":")[0][:40]


def where(record: Record) -> str:
    """How a message names a record."""
    offset = f" at offset {record['offset']}" if record["offset"] else ""
    url = f" ({record['url']})" if record["url"] and record["url"] != record["source"] else ""
    return f"{'standard input' if record['source'] == '-' else record['source']}{offset}{url}"


class Outcome:
    """What became of one entry.

    `status` is "converted", "skipped", "failed", "ended" after an input's last entry, or
    "deferred" for a page that a worker leaves to the main process.
    """

    record: Record  # Without its text, if the page failed, has warnings or is a document.
    output: Any = None  # Records as the sink encoded them, or the pieces of a document.
    links: Links | None = None
    warnings: tuple[str, ...] = ()
    weight = 0

    def __init__(self, entry: Entry, status: str, reason: str = "") -> None:
        self.after, self.progress = entry.after, entry.progress
        self.status, self.reason = status, reason


class Summary:
    """What became of every record read: `read` = `converted` + `skipped` + `failed`."""

    converted: int
    skipped_by_reason: Counter[str]
    failed_by_reason: Counter[str]
    warnings: Counter[str]

    def __init__(
        self,
        converted: int = 0,
        skipped_by_reason: Counter[str] | None = None,
        failed_by_reason: Counter[str] | None = None,
        warnings: Counter[str] | None = None,
    ) -> None:
        self.converted = converted
        self.skipped_by_reason = Counter(skipped_by_reason)
        self.failed_by_reason = Counter(failed_by_reason)
        self.warnings = Counter(warnings)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Summary) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"<Summary: {self}>"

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
        """The counts, as `--stats` writes them."""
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


def _reasons(counts: Counter[str]) -> str:
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return f" ({', '.join(f'{reason}: {count}' for reason, count in ordered)})" if counts else ""
