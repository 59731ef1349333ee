from chowder._events cimport End, Start, Text
from chowder._core.words cimport value_contains
