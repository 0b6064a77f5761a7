"""Morphological analysis. SudachiPy stands in for the paper's CaboCha."""

import threading
from functools import cache
from zlib import crc32

from sudachipy import Dictionary, SplitMode, Tokenizer

_of_thread = threading.local()


@cache
def _dictionary() -> Dictionary:
    return Dictionary(dict="core")


def tokenizer() -> Tokenizer:
    """This thread's own, since a tokenizer cannot be shared."""
    if not hasattr(_of_thread, "tokenizer"):
        _of_thread.tokenizer = _dictionary().tokenizer(SplitMode.C, fields={"pos"})
    own: Tokenizer = _of_thread.tokenizer
    return own


@cache
def grammar_of(tag_number: int) -> tuple[int, ...]:
    """Hashes of a tag's part of speech, its named-entity class, its conjugation, and its class as a word before.

    The hashes are of the tag's names, because Sudachi's numbers may change with the dictionary's edition.
    """
    tag = _dictionary().pos_of(tag_number)
    assert tag
    aspects = tag[:2], tag[1:4], (tag[0], tag[4].split("-")[0], tag[5]), tag[1:4]
    return tuple(crc32(",".join((str(place), *names)).encode()) for place, names in enumerate(aspects))
