"""Algorithms on labelled trees. None of them recurses, because a page may nest deeper than Python's stack."""
