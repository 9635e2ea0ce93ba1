"""Measures noughts against its targets and against other programs."""
