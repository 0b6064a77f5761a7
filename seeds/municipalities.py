"""Every prefecture and municipality, with its official code and home page."""

import csv
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Government(NamedTuple):
    code: str
    prefecture: str
    municipality: str  # empty for a prefecture's own row
    url: str


@cache
def governments() -> tuple[Government, ...]:
    lines = files("seeds").joinpath("municipalities.csv").read_text("utf-8").splitlines()
    return tuple(Government(**row) for row in csv.DictReader(lines))
