"""Comparing texts as a reader does."""

import re
import unicodedata

_NOT_A_LETTER = re.compile(r"[\W_]+")


def letters(text: str) -> str:
    """The text without its width, case, spaces and punctuation."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold())
