# Finding what bears on a document's encoding declaration.

cdef enum:
    LONGEST_HEAD = 1 << 20  # By weight.
    EVENT_WEIGHT = 32


def read_head(events):
    cdef list held = [], places = []
    cdef Py_ssize_t depth = 0, starts = 0, weight = 0
    cdef Start start
    for event in events:
        held.append(event)
        if type(event) is Start:
            start = <Start>event
            depth += 1
            starts += 1
            if starts <= 2:
                places.append(len(held) - 1)
                if start._tag.name != ("html" if starts == 1 else "head"):
                    break
            elif start._tag.name == "meta" and may_declare(start):
                places.append(len(held) - 1)
        elif type(event) is End:
            depth -= 1
            if depth <= 1:
                break
        elif not isinstance(event, Event) or (starts < 2 and is_content(event)):
            break
        weight += (<Event>event)._weight() + EVENT_WEIGHT
        if weight > LONGEST_HEAD:
            break
    return held, places


cdef inline bint is_content(event) except -1:
    return type(event) is Raw or (type(event) is Text and not (<Text>event)._is_blank())


cpdef bint may_declare(Start meta) except -1:
    return meta._has("charset") or meta._has("http-equiv")
