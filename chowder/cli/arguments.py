"""The subcommands' parser: errors of one line, and help that fits a screen."""

from __future__ import annotations

import argparse

from chowder.cli.common import UsageError
from chowder.limits import Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_WIDTH = 80

# The flags that several subcommands have.
FILES: dict[str, Any] = {
    "nargs": "*",
    "metavar": "FILE",
    "help": "paths, globs or URLs; - or none for standard input",
}
ENCODING: dict[str, Any] = {
    "metavar": "LABEL",
    "help": "the input's (default: what it declares, or a guess)",
}
LIMIT: dict[str, Any] = {
    "action": "append",
    "metavar": "NAME=N",
    "help": f"such as size=200MB; the names: {', '.join(Limits.__slots__)}",
}


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=_WIDTH, max_help_position=26)


class _StoreOnce(argparse.Action):
    """argparse would keep the last value and ignore the others."""

    def __call__(self, parser: Any, args: Any, value: Any, flag: str | None = None) -> None:
        first = vars(args).setdefault("first_values", {}).setdefault(self.dest, value)
        if first is not value and first != value:
            parser.error(f"{flag} is given twice, and the first would have no effect")
        setattr(args, self.dest, value)


class _BriefHelp(argparse.Action):
    def __call__(self, parser: Any, *unused: Any, **more: Any) -> None:
        print(parser.format_brief_help(), end="")
        parser.exit()


class ArgumentParser(argparse.ArgumentParser):
    """If `common` names some flags, `--help` explains only those, and `--help-all` every one."""

    def __init__(
        self, command: str, operands: str, description: str, epilog: str, common: str = ""
    ) -> None:
        super().__init__(
            prog=f"chowder {command}",
            usage=f"%(prog)s [flag ...] {operands}",
            description=description,
            epilog=epilog,
            formatter_class=_Formatter,
            add_help=False,
            allow_abbrev=False,  # An abbreviation would stop working when a later flag shares it.
        )
        self.register("action", None, _StoreOnce)
        self._common = common.split()
        self._general = self.add_argument_group("general")
        add = self.add_argument
        if common:
            add("-h", "--help", action=_BriefHelp, nargs=0, help="explain the common flags")
            add("--help-all", action="help", help="explain every flag")
        else:
            add("-h", "--help", action="help", help="show this help")

    def add_argument(self, *names: str, **settings: Any) -> argparse.Action:
        # Outside a group, Python 3.14 would import its colours, which slows every run.
        return self._general.add_argument(*names, **settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")

    def format_brief_help(self) -> str:
        from textwrap import fill

        actions = {name: each for each in self._actions for name in each.option_strings}
        common = [actions[name] for name in self._common]
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, [], [])
        formatter.add_text(self.description)
        formatter.add_text((self.epilog or "").partition("\n\n")[0])
        formatter.start_section("common flags")
        formatter.add_arguments(common)
        formatter.end_section()
        lines = [formatter.format_help(), "more flags, which --help-all explains:"]
        for group in self._action_groups:
            others = (each for each in group._group_actions if each not in common)
            flags = [each.option_strings[-1] for each in others if each.option_strings]
            if flags and group is not self._general:
                title = f"  {group.title}:".ljust(12)
                text = title + " ".join(flags)
                lines.append(fill(text, _WIDTH, subsequent_indent=" " * 12, break_on_hyphens=False))
        return "\n".join(lines) + "\n"
