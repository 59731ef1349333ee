from chowder._events cimport Start
from chowder._core.words cimport TokenSet
from chowder.filters._main_content.measure cimport words_in_class, words_in_id

cdef TokenSet NAMES, CLASSES, ROLES, PROPERTIES
cdef list TAGS

cpdef long long hints_of(Start start) except -1
cpdef long long hints_of_id(Start start) except -1
