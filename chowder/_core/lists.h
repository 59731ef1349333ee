/* A batch of events is a list that is made with room for them all, so that it never moves. */
#ifndef CHOWDER_LISTS_H
#define CHOWDER_LISTS_H

#include <Python.h>

#if !defined(Py_GIL_DISABLED) && !defined(PYPY_VERSION)
static inline PyObject *chowder_roomy_list(Py_ssize_t room)
{
    PyListObject *list = (PyListObject *)PyList_New(0);
    if (list && (list->ob_item = PyMem_New(PyObject *, room))) list->allocated = room;
    return (PyObject *)list;
}

/* Cython inlines `append` only for a list that is over half full. */
static inline int chowder_append(PyObject *list, PyObject *item)
{
    Py_ssize_t size = Py_SIZE(list);
    if (size == ((PyListObject *)list)->allocated) return PyList_Append(list, item);
    Py_SET_SIZE(list, size + 1);
    PyList_SET_ITEM(list, size, Py_NewRef(item));
    return 0;
}
#define PyList_Append chowder_append
#else
#define chowder_roomy_list(room) PyList_New(0)
#endif

/* These hand references on without counting them. */
#define chowder_adopt(item) (item)
#define chowder_disown_items(list) Py_SET_SIZE(list, 0)

/* It leaves a hole, so the list is good for nothing more than the rest of its items. */
static inline PyObject *chowder_take_out(PyObject *list, Py_ssize_t index)
{
    PyObject *item = PyList_GET_ITEM(list, index);
    PyList_SET_ITEM(list, index, NULL);
    return item;
}

static inline int chowder_move_into(PyObject *list, PyObject *item)
{
    int status = PyList_Append(list, item);
    Py_DECREF(item);
    return status;
}

#endif
