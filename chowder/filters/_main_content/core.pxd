from chowder.filters._main_content.box cimport Box
from chowder.filters._main_content.outline cimport Outline

cdef int ARTICLE, BODY_TEXT, CONTENT, SENTENCE

cdef double nearness(Box box, Box title) except -1
