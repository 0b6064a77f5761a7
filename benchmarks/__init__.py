"""Scores and timings on a labelled corpus."""
