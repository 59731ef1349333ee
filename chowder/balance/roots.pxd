from chowder._events cimport Start, Tag, tag_named
from chowder.balance.builder cimport Builder
