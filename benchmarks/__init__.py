"""Scores on a labelled corpus, and timings."""
