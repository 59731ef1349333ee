from chowder._events cimport Start
from chowder.filters._main_content.choice cimport Choice
from chowder.filters._main_content.model cimport Block

cdef long long BOILERPLATE, CONTROL, DIALOG, FOLD, HIDDEN, PROTECTED
cdef long long TABLE_CELL, TABLE_PART

cdef bint is_spare(Choice choice, Block empty) except -1
cdef bint has_hover_card(Block block) except -1
cdef prepare(list events, Block block, bint is_root)
