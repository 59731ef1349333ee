"""The `chowder` command: one module for each subcommand, thin over the public API."""

import gc
import os
import sys
from importlib import import_module

import chowder
from chowder.cli.common import UNUSABLE, UsageError, warn
from chowder.crawl._timeout import signal
from chowder.errors import ChowderError

_COMMANDS = {
    "convert": "turn pages, or whole crawls, into Markdown, text, HTML or XML",
    "meta": "print a page's metadata as JSON",
    "tables": "print a page's tables as CSV or JSON Lines",
    "tagsoup": "repair HTML into XHTML, as TagSoup's command does",
    "xslt": "apply an XSLT stylesheet to a page",
}
# What a shell reports for a program that these signals ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def main(argv: list[str] | None = None) -> int:
    if argv is not None:
        return _run(argv)
    # The process is ours. Collecting among modules, as they load and again at exit, finds nothing
    # and would be an eighth of a short run.
    gc.set_threshold(20_000)
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)
    try:
        status = _run(sys.argv[1:])
    except _Terminated as ending:
        number = ending.args[0]
    else:
        gc.freeze()
        return status
    gc.collect()  # That removes the temporary copies of archives.
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    return UNUSABLE


class _Terminated(BaseException):
    """Unwinds the run as Ctrl-C does, which ends its workers and removes its drafts."""


def _terminate(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # A scheduler may send it to the group as well.
    _discard_output()  # Or flushing could wait for ever for a reader.
    raise _Terminated(number)


def _run(argv: list[str]) -> int:
    try:
        try:
            return _dispatch(argv)
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED
    except OSError as error:
        place = (
            f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str | bytes) else ""
        )
        warn(place + (error.strerror or str(error)))
        if error.filename is None:
            _discard_output()
    except (ChowderError, UsageError) as error:
        warn(str(error))
    except MemoryError:
        warn("out of memory")
    return UNUSABLE


def _dispatch(argv: list[str]) -> int:
    if len(argv) == 2 and argv[0] == "help" and argv[1] in _COMMANDS:
        argv = [argv[1], "--help"]
    if argv and argv[0] in _COMMANDS:
        status: int = import_module(f"chowder.cli.{argv[0]}").main(argv[1:])
        return status
    if argv[:1] == ["--version"]:
        print(f"chowder {chowder.__version__}")
    elif argv[:1] in (["-h"], ["--help"], ["help"]):
        print(_help())
    elif argv and os.path.isfile(argv[0]):
        raise UsageError(f"a command comes before the file, as in: chowder convert {argv[0]}")
    else:
        fault = f"unknown command {argv[0]!r}" if argv else "no command given"
        raise UsageError(f"{fault}; use {', '.join(_COMMANDS)} or --help")
    return 0


def _help() -> str:
    commands = "\n".join(f"  {name:9} {summary}" for name, summary in _COMMANDS.items())
    return f"""\
usage: chowder COMMAND [flag ...] [FILE ...]
       chowder --version

commands:
{commands}

examples:
  chowder convert page.html
  chowder convert crawl.warc.gz -o pages.jsonl.zst
  chowder convert --help                            each command has its own"""


def _discard_output() -> None:
    """Else Python fails again, and aloud, when it flushes at exit."""
    if sys.stdout is sys.__stdout__ and sys.stdout is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
