"""Askers: their pseudonyms, their questions and their taps."""
