"""The browser's repair rules: the HTML standard's tree construction, as a stream of events.

`balancer` hands each token to an insertion mode (`document`, `head`, `body`, `tables`, `foreign`).
The modes work on a `builder`, which holds the `open_elements`, the `formatting` list, and the
`window` through which finished nodes leave as events.
"""
