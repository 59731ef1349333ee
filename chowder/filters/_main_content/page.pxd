from chowder._events cimport End, Start, Text
from chowder._words cimport value_contains
