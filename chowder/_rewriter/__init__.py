"""One loop that rewrites events by rules, and knows none of them. `rules` has the kinds of row."""
