"""What a table shows, for Markdown, for text and as data. `chowder.tables` has the rules.

`grid` reads every event and cell, and is compiled. It asks `layout` whether a table holds data,
`headers` which rows head it, and `figures` which columns hold only the signs of their neighbours.
"""
