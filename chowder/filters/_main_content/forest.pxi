# Boosted trees, for many rows at once.

cdef extern from "filters/_main_content/forest.h":
    enum: LANES "CHOWDER_LANES"
    ctypedef struct Split "chowder_split":
        unsigned int column, leaf, threshold
    void find_leaves "chowder_find_leaves" (Bytes, Split*, int size, unsigned char* leaves) noexcept
    int lowest_bit "chowder_lowest_bit" (long long bits) noexcept


@cython.final
cdef class Forest:
    cdef Split* splits
    cdef float* values
    cdef bytes sizes

    def __cinit__(self, list trees, int width):
        cdef Py_ssize_t count = sum([len(values) for _, values in trees]), at = 0, place
        self.sizes = bytes([len(values) for _, values in trees])
        self.splits = <Split*>allocated(count * sizeof(Split))
        self.values = <float*>allocated(count * sizeof(float))
        for splits, values in trees:
            for place, value in enumerate(values):
                self.values[at] = value / 1000
                if place:
                    leaf, feature, threshold = splits[place - 1]
                    if not 0 <= feature < width:
                        raise ValueError("the model was trained on other features")
                    self.splits[at] = Split(feature * LANES, leaf * 0x01010101, threshold * 0x01010101)
                at += 1

    def __dealloc__(self):
        PyMem_Free(self.splits)
        PyMem_Free(self.values)

    cdef void score(self, Bytes tile, float* scores, int count) noexcept:
        cdef unsigned char[LANES] leaves
        cdef Split* splits = self.splits
        cdef float* values = self.values
        cdef unsigned char size
        cdef int lane
        memset(scores, 0, count * sizeof(float))
        for size in self.sizes:
            find_leaves(tile, splits, size, leaves)
            for lane in range(count):
                scores[lane] += values[leaves[lane]]
            splits, values = splits + size, values + size


cdef void* allocated(size_t size) except NULL:
    cdef void* memory = PyMem_Calloc(size + 1, 1)
    if memory == NULL:
        raise MemoryError
    return memory
