"""The one way in: from names to files (`finding`), and from a file to its pages (`reading`).

Every run of the command loads `finding`, `sources`, `stored`, `reading`, `pages` and the table in
`formats`, so those import little.
"""
