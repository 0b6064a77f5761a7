"""Printing. Data goes to standard output and the rest to standard error; text from sites stays text."""

import io
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from storage.json_line import CONTROLS, json_line

if TYPE_CHECKING:
    from rich.console import Console

# Wider than any ordinary address and note together. A table takes only what it needs.
_UNFOLDED_WIDTH = 1000


def prepare_streams() -> None:
    """A letter that the console lacks is printed as ?, rather than stopping the command."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def one_line(text: str) -> str:
    """Text that is safe to show on a terminal."""
    return re.sub(" +", " ", CONTROLS.sub(" ", text)).strip()


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup. Pass what sites wrote through `one_line` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def note(message: str) -> None:
    """One line for the person, on standard error."""
    print(one_line(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def print_utf8(pieces: Iterable[str]) -> None:
    """Data for other programs is UTF-8 whatever the console's encoding."""
    sys.stdout.flush()
    for piece in pieces:
        sys.stdout.buffer.write(piece.encode(errors="replace"))
    sys.stdout.buffer.flush()


def print_jsonl(rows: Iterable[Mapping[str, object]]) -> None:
    print_utf8(map(json_line, rows))


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[str | None]], *, is_whole_in_pipe: bool = False
) -> None:
    """A table that fits the terminal by folding its cells. A line break in a cell is kept.

    `is_whole_in_pipe` folds nothing in a file or a pipe, so that an address can be searched for and copied.
    """
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for header in headers:
        table.add_column(header, overflow="fold")
    for row in rows:
        table.add_row(*(Text("\n".join(map(one_line, (cell or "").splitlines()))) for cell in row))
    screen = console()
    if is_whole_in_pipe and not screen.is_terminal:
        screen.width = _UNFOLDED_WIDTH
    screen.print(table)
    if not "催".encode(screen.encoding, errors="ignore"):
        note("This console shows Japanese as ?. Set PYTHONIOENCODING=utf-8, or use `moyooshi export FILE.csv`.")
