from typing import final

from chowder._events import Start
from chowder._rewriter.rewriter import Rewriter

@final
class Cascade(Rewriter):
    """Gives each start its computed style before any rule sees it."""

def read_sheet(start: Start, cascade: Cascade) -> bool: ...
def note_link(start: Start, cascade: Cascade) -> bool: ...
def note_script(start: Start, cascade: Cascade) -> bool: ...
