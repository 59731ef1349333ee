"""The flags of `chowder convert` that are options of the Markdown, Djot and text writers."""

from argparse import SUPPRESS, ArgumentParser

NAMES = (
    *"heading_style bullet emphasis code_style code_language line_break wrap links".split(),
    *"autolinks images compact_tables spans keep_tags raw_html separator".split(),
)


def add_arguments(parser: ArgumentParser) -> None:
    """A flag that is not given is left out, so that the defaults are the writers' alone."""
    note = "Djot takes those not marked Markdown. The first choice is the default."
    add = parser.add_argument_group("Markdown", note, argument_default=SUPPRESS).add_argument
    add("--heading-style", choices=["atx", "setext"], help="Markdown: # marks, or underlines")
    add("--bullet", choices=["-", "*", "+"], help="the marker of list items")
    add("--emphasis", choices=["*", "_"], help="Markdown: the marker of italics and bold")
    add("--code-style", choices=["backticks", "tildes", "indented"], help="Markdown: code blocks")
    add("--code-language", metavar="NAME", help="for code blocks that name none")
    add("--line-break", choices=["backslash", "spaces"], help="Markdown: how a line is ended")
    add("--wrap", type=int, metavar="WIDTH", help="wrap paragraphs at this many columns")
    add("--links", choices=["inline", "reference", "text"], help="where addresses go, if anywhere")
    add(
        "--no-autolinks",
        dest="autolinks",
        action="store_false",
        help="write [URL](URL) and not <URL>",
    )
    add(
        "--images",
        choices=["link", "alt", "none", "data"],
        help="data is like link, but also keeps data URIs",
    )
    add("--compact-tables", action="store_true", help="do not pad cells")
    add("--spans", choices=["empty", "repeat"], help="what fills the cells that a cell spans")
    add("--keep-tags", metavar="A,B,C", help="write these elements as HTML")
    add("--no-raw-html", dest="raw_html", action="store_false", help="never write an HTML tag")

    add = parser.add_argument_group("text", argument_default=SUPPRESS).add_argument
    add("--separator", metavar="TEXT", help="put this between blocks, in place of line breaks")
