"""Formulas, however they are typeset."""
