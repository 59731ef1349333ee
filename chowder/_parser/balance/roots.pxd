from chowder._events cimport Start, Tag, tag_named
from chowder._parser.balance.builder cimport Builder
