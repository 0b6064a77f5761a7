"""Morphological analysis. SudachiPy stands in for the paper's CaboCha."""

import threading
from functools import cache
from itertools import count, takewhile
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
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
def grammar() -> NDArray[np.uint32]:
    """For each of Sudachi's tag numbers, hashes of its part of speech, its named-entity class and its conjugation.

    The hashes are of the tags' names, because their numbers may change with the dictionary's edition.
    """
    rows = []
    for tag in takewhile(bool, map(_dictionary().pos_of, count())):
        assert tag
        part_of_speech, entity, conjugation = tag[:2], tag[1:4], (tag[0], tag[4].split("-")[0], tag[5])
        rows.append([crc32(",".join(names).encode()) for names in (part_of_speech, entity, conjugation)])
    return np.array(rows, np.uint32)
