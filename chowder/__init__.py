"""HTML as found in the wild, as a stream of balanced events."""

from chowder._events import Comment, Doctype, End, Event, Instruction, Raw, Start, Text

__version__ = "0.1.0"
__all__ = ["Comment", "Doctype", "End", "Event", "Instruction", "Raw", "Start", "Text"]
