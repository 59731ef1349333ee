"""The browser's repair rules: the HTML standard's tree construction, as a stream of events.

`balancer` hands each token that `fast_path` cannot pass on to an insertion mode (`document`,
`body`, `tables`, `templates`, `framesets`). The modes work on a `builder`, which holds the `stacks`
and the `window` through which finished nodes leave as events.
"""
