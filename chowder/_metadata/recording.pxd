from chowder._metadata.recorder cimport Recorder


cdef class Recording:
    cdef object events, on_end
    cdef Recorder recorder

    cdef end(self)


cdef class BatchRecording(Recording):
    pass


cpdef record_all(events, Recorder recorder)
