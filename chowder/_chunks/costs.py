"""What a cut before a unit costs. Between blocks it is small, and grows with their depth."""

MUST_CUT = -1
# A cut at or after `AFTER_LABEL` is made only when no split can avoid it.
LINE, SENTENCE, WORD, IN_SPAN, AFTER_LABEL, IN_LINE = range(1 << 20, (1 << 20) + 6)
CHARACTER, AFTER_HEADER, NEVER = range(1 << 21, (1 << 21) + 3)
