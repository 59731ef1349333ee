cimport cython

from chowder.filters._main_content.choice cimport Choice
from chowder.filters._main_content.model cimport Block, BlockTree

cdef long long ABOUT_TEXT, ADVERT, ARTICLE, AUTHOR, BODY, BOILERPLATE, CAPTION, CITATION, CODE
cdef long long COMMENTS, CONCEALED, CONSENT, CONTROL, DESCRIPTION, DETAILS, FILTERS, FORM, FORUM
cdef long long HEADER, HIDDEN, LIST, MAIN, NAVIGATION, NOTE, PRICE, PROMOTION, PROTECTED, QUOTE
cdef long long RELATED, REVIEWS, SHARING, SIDEBAR, SIGNATURE, SIGNED, SITE_WIDE, SURE, SUSPECT
cdef long long TABLE, TITLE
cdef int SENTENCE, COMMENTS_LINE, OTHER_PAGES, RELATED_LINE, SOURCES_LINE, STOCK_LINE
cdef double DOUBTFUL, AT_END, WITHIN

cdef bint is_links(Block block) except -1
cdef bint is_entry(Choice choice, Block passage) except -1
cdef bint is_certain(Choice choice, Block block) except -1
cdef bint is_bibliography(Block block) except -1
cdef bint is_aside(Block block) except -1
cdef bint is_gap(Choice choice, Block block, Block previous) except -1
cdef bint is_lead(Block picture, Block title) except -1
cdef bint is_figure(Block block) except -1
cdef long long series_of(Block passage) except -1
cdef double least_probability(Choice choice, Block passage, bint is_within) except -1


@cython.locals(named=cython.longlong, sections=int)
cdef drop_doubtful(Choice choice)
