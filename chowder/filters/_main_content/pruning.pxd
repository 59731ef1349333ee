from chowder.filters._main_content.box cimport Box
from chowder.filters._main_content.outline cimport Outline
from chowder.filters._main_content.scoring cimport is_teaser

cdef int BLOCK, CAPTION, CONCEALED, HEADING, TRIMMING, WIDGET
