"""Annotations for modules that are also compiled."""

# Cython reads the annotation `int` as a Python object, which clashes with a C integer in the
# .pxd. It ignores an alias, so the .pxd decides.
Index = int
# A compiled parameter annotated `str` refuses a subclass. With this alias it does not.
AnyText = str
