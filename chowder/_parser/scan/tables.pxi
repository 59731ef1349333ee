# The state table for tags: the standard's states from "tag name" to "self-closing start tag".
# Where the standard reconsumes a character, the two steps are folded into one.

cdef enum:
    TAG_NAME
    BEFORE_NAME
    NAME
    AFTER_NAME
    BEFORE_VALUE
    DOUBLE_QUOTED
    SINGLE_QUOTED
    UNQUOTED
    AFTER_QUOTED
    SELF_CLOSING
    STATE_COUNT

# What a step does, in this order.
cdef enum:
    END_TAG_NAME = 1
    END_NAME = 2
    BEGIN_NAME = 4
    BEGIN_VALUE = 8
    END_VALUE = 16
    EMIT = 32
    ESCAPE = 64  # The attributes cannot be used as they stand in the source.
    ERROR = 128

ctypedef struct Step:
    unsigned char state
    unsigned char actions

cdef Step[STATE_COUNT][256] STEPS
cdef unsigned char[STATE_COUNT][256] IN_RUN  # Whether the step changes nothing.
cdef list ERROR_CODES = [None] * (STATE_COUNT * 256)
cdef bytes SPACE = b"\t\n\f\r "
cdef bytes ANY = bytes(range(256))
cdef bytes ALTERED_IN_NAME = b"\0ABCDEFGHIJKLMNOPQRSTUVWXYZ"


cdef int step(int state, bytes on, int next_state, int actions=0, str error=None) except -1:
    """Later rules override earlier ones."""
    cdef unsigned char byte
    for byte in on:
        STEPS[state][byte] = Step(next_state, actions | (ERROR if error else 0))
        IN_RUN[state][byte] = byte != 0 and next_state == state and not (actions or error)
        ERROR_CODES[state * 256 + byte] = error
    return 0


cdef int between_attributes(int state, str error=None) except -1:
    step(state, ANY, NAME, BEGIN_NAME, error)
    step(state, ALTERED_IN_NAME, NAME, BEGIN_NAME | ESCAPE, error)
    step(state, b"\"'<", NAME, BEGIN_NAME, error or "unexpected-character-in-attribute-name")
    step(state, b"=", NAME, BEGIN_NAME, error or "unexpected-equals-sign-before-attribute-name")
    step(state, SPACE, BEFORE_NAME)
    step(state, b"/", SELF_CLOSING)
    step(state, b">", TAG_NAME, EMIT)
    return 0


cdef int fill_table() except -1:
    step(TAG_NAME, ANY, TAG_NAME)
    step(TAG_NAME, SPACE, BEFORE_NAME, END_TAG_NAME)
    step(TAG_NAME, b"/", SELF_CLOSING, END_TAG_NAME)
    step(TAG_NAME, b">", TAG_NAME, END_TAG_NAME | EMIT)

    between_attributes(BEFORE_NAME)

    step(NAME, ANY, NAME)
    step(NAME, ALTERED_IN_NAME, NAME, ESCAPE)
    step(NAME, b"\"'<", NAME, 0, "unexpected-character-in-attribute-name")
    step(NAME, SPACE, AFTER_NAME, END_NAME)
    step(NAME, b"/", SELF_CLOSING, END_NAME)
    step(NAME, b"=", BEFORE_VALUE, END_NAME)
    step(NAME, b">", TAG_NAME, END_NAME | EMIT)

    between_attributes(AFTER_NAME)
    step(AFTER_NAME, SPACE, AFTER_NAME)
    step(AFTER_NAME, b"=", BEFORE_VALUE)

    unquoted_error = "unexpected-character-in-unquoted-attribute-value"
    step(BEFORE_VALUE, ANY, UNQUOTED, BEGIN_VALUE)
    step(BEFORE_VALUE, b"&\0", UNQUOTED, BEGIN_VALUE | ESCAPE)
    step(BEFORE_VALUE, b"<=`", UNQUOTED, BEGIN_VALUE, unquoted_error)
    step(BEFORE_VALUE, SPACE, BEFORE_VALUE)
    step(BEFORE_VALUE, b'"', DOUBLE_QUOTED, BEGIN_VALUE)
    step(BEFORE_VALUE, b"'", SINGLE_QUOTED, BEGIN_VALUE)
    step(BEFORE_VALUE, b">", TAG_NAME, EMIT, "missing-attribute-value")

    for state, quote in (DOUBLE_QUOTED, b'"'), (SINGLE_QUOTED, b"'"):
        step(state, ANY, state)
        step(state, b"&\0\r", state, ESCAPE)
        step(state, quote, AFTER_QUOTED, END_VALUE)

    step(UNQUOTED, ANY, UNQUOTED)
    step(UNQUOTED, b"&\0", UNQUOTED, ESCAPE)
    step(UNQUOTED, b"\"'<=`", UNQUOTED, 0, unquoted_error)
    step(UNQUOTED, SPACE, BEFORE_NAME, END_VALUE)
    step(UNQUOTED, b">", TAG_NAME, END_VALUE | EMIT)

    between_attributes(AFTER_QUOTED, "missing-whitespace-between-attributes")

    between_attributes(SELF_CLOSING, "unexpected-solidus-in-tag")
    step(SELF_CLOSING, SPACE, BEFORE_NAME, 0, "unexpected-solidus-in-tag")
    step(SELF_CLOSING, b"/", SELF_CLOSING, 0, "unexpected-solidus-in-tag")
    return 0


fill_table()
