"""Quotations, counts and lists of numbers, as both views word them."""

from collections.abc import Iterable
from itertools import groupby

from rich.cells import cell_len, set_cell_size

# Enough to recognise a text by, and short enough to share a line of 80 columns with its source.
_QUOTE_COLUMNS = 32


def printable(text: str) -> str:
    """Controls and marks of direction become spaces, one for one, so positions in the text still hold."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


def shortened(text: str, columns: int) -> str:
    text = " ".join(printable(text[: 4 * columns]).split())
    return text if cell_len(text) <= columns else set_cell_size(text, columns - 2).rstrip() + "…"


def quoted(text: str) -> str:
    return f"「{shortened(text, _QUOTE_COLUMNS)}」"


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def ranges(numbers: Iterable[int], most: int = 6) -> str:
    """1-3,7,9-12. Past `most` runs, the rest are counted."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])]
    shown = ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:most])
    return f"{shown} and {sum(map(len, runs[most:]))} more" if runs[most:] else shown
