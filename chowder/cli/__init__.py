"""The `chowder` command: one module for each subcommand, thin over the public API."""

import gc
import os
import sys
from importlib import import_module

import chowder
from chowder.cli.common import UsageError, warn
from chowder.errors import ChowderError

_COMMANDS = {
    "convert": "turn pages, or whole crawls, into Markdown, text, HTML or XML",
    "meta": "print a page's metadata as JSON",
    "tagsoup": "repair HTML into XHTML, as TagSoup's command does",
    "xslt": "apply an XSLT stylesheet to a page",
}
_UNUSABLE = 2
# What a shell reports for a program that these signals ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: list[str] | None = None) -> int:
    if argv is not None:
        return _run(argv)
    # The process is ours. Collecting among modules, as they load and again at exit, finds nothing
    # and would be an eighth of a short run.
    gc.set_threshold(20_000)
    status = _run(sys.argv[1:])
    gc.freeze()
    return status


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
    return _UNUSABLE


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
usage: chowder COMMAND [option ...] [FILE ...]
       chowder --version

commands:
{commands}

examples:
  chowder convert page.html
  chowder convert crawl.warc.gz -o pages.jsonl.zst
  chowder convert --help"""


def _discard_output() -> None:
    """Else Python fails again, and aloud, when it flushes at exit."""
    if sys.stdout is sys.__stdout__ and sys.stdout is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
