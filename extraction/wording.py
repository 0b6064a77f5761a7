"""Comparing texts as a reader does, and finding words in them."""

import re
import unicodedata
from collections.abc import Iterable

from extraction.memo import remembered

_NOT_A_LETTER = re.compile(r"[\W_]+")


@remembered
def letters(text: str) -> str:
    """The text without its width, case, spaces and punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return folded if folded.isalnum() else _NOT_A_LETTER.sub("", folded)


def any_of(words: str) -> str:
    """A pattern for any of the space-separated words, which are patterns too. English words match in either case.

    `re` skips quickly to the letters that may open a match only if each word opens with a plain letter. IGNORECASE, a
    class or a look-behind in that place makes a search several times slower: write 館(?<!休館), not (?<!休)館.
    """
    spellings = []
    for word in words.split():
        first, rest = word[0], word[1:]
        is_english = first.isascii() and first.isalpha()
        spellings += [f"{first}(?i:{rest})", f"{first.swapcase()}(?i:{rest})"] if is_english else [word]
    return f"(?:{'|'.join(spellings)})"


def word_pattern(words: str) -> re.Pattern[str]:
    return re.compile(any_of(words))


def joined_word_patterns(patterns: Iterable[str]) -> re.Pattern[str]:
    """The words of several `any_of`s in one pattern, which turns a text away about as soon as each of them would."""
    return re.compile("|".join(pattern[len("(?:") : -len(")")] for pattern in patterns))
