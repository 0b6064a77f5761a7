"""Seed lists: the sites to crawl, as a spreadsheet saves them."""

import csv
import io
import os
import re
import unicodedata
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from w3lib.encoding import html_to_unicode

from seeds.addresses import clean_address, looks_like_address
from seeds.errors import SeedError
from seeds.prefectures import prefecture_named

# A list of every municipality in Japan is a hundredth of this.
MAX_LIST_BYTES = 20 * 2**20

_SEPARATORS = "\t,;|"
_WHOLE_ADDRESS = re.compile(r"https?://(?:(?!://)[!-~])+(?:\.html?|=[0-9,]*[0-9]|;[a-z]+=[0-9a-z]+)", re.IGNORECASE)
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HEADINGS = {
    "url": ("url", "urls", "アドレス", "サイトurl", "ホームページ"),
    "name": ("name", "名前", "名称", "サイト名"),
    "prefecture": ("prefecture", "都道府県", "都道府県名"),
    "municipality": ("municipality", "市区町村", "市町村", "市区町村名", "市町村名"),
    "publisher_kind": ("publisherkind",),
}
_FIELD_BY_HEADING = {heading: field for field, headings in _HEADINGS.items() for heading in headings}


@dataclass(frozen=True, slots=True)
class Seed:
    url: str
    name: str | None = None
    prefecture: str | None = None
    municipality: str | None = None
    publisher_kind: str | None = None


def read_seed_list(path: str | os.PathLike[str]) -> list[Seed]:
    """The list's sites in order, each once. Raises SeedError if it has none, or a row that cannot be used."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_LIST_BYTES + 1)
    except OSError as error:
        raise SeedError(f"the seed list {path} cannot be read: {error.strerror}") from error
    try:
        return _parse(content)
    except (SeedError, csv.Error) as error:
        raise SeedError(f"the seed list {path}: {error}") from error


def shipped_seeds(prefecture: str | None = None) -> list[Seed]:
    """The listings that come with moyooshi, or one prefecture's. Nobody has verified them."""
    seeds = _parse(files("seeds").joinpath("listings.csv").read_bytes())
    if prefecture is None:
        return seeds
    name = prefecture_named(prefecture)
    return [seed for seed in seeds if seed.prefecture == name]


def _parse(content: bytes) -> list[Seed]:
    if content.startswith(_WORKBOOK_SIGNATURES):
        raise SeedError('it is a workbook; in Excel, choose Save As and "CSV UTF-8"')
    if len(content) > MAX_LIST_BYTES:
        raise SeedError(f"it is larger than {MAX_LIST_BYTES // 2**20} MiB")
    _, text = html_to_unicode(None, content)
    rows, columns, header_row = _table(text)
    seeds: dict[str, Seed] = {}
    for number, row in enumerate(rows[header_row:], header_row + 1):
        try:
            if seed := _seed(row, columns):
                seeds.setdefault(seed.url, seed)
        except SeedError as error:
            raise SeedError(f"row {number}: {error}") from error
    if not seeds:
        raise SeedError("it holds no addresses; list them in a column headed url")
    return list(seeds.values())


def _table(text: str) -> tuple[list[list[str]], dict[str, int], int]:
    """The rows, the column of each field, and how many rows come before the first site."""
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        for number, row in enumerate(rows, 1):
            if "url" in (columns := _columns(row)) and len(row) > 1:
                return rows, columns, number
    # With no header, or only `url`, a comma may also belong to an address, as in /0,1234,56.html.
    rows = [
        [line] if _WHOLE_ADDRESS.fullmatch(line.strip()) else _rows(line, _separator_in(line))[0]
        for line in (line or " " for line in text.splitlines())
    ]
    for number, row in enumerate(rows):
        if found := [column for column, cell in enumerate(row) if looks_like_address(cell)]:
            if len(found) > 1:
                raise SeedError(f"row {number + 1} has several addresses; head the column to crawl with url")
            return rows, {"url": found[0]}, number
        if "url" in _columns(row):
            return rows, {"url": 0}, number + 1
    return [], {}, 0


def _rows(text: str, separator: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))


def _separator_in(line: str) -> str:
    return next((separator for separator in _SEPARATORS if separator in line), ",")


def _columns(row: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(row):
        heading = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", cell).lower()))
        if heading in _FIELD_BY_HEADING:
            columns.setdefault(_FIELD_BY_HEADING[heading], column)
    return columns


def _seed(row: list[str], columns: dict[str, int]) -> Seed | None:
    """None for a row that names no site: an empty one, a note, a repeated header."""
    cells = {field: row[column].strip() for field, column in columns.items() if column < len(row)}
    if not row or row[0].lstrip().startswith("#") or "url" in _columns(row):
        return None
    if any(re.search(r"[\r\n].*https?://", cell) for cell in cells.values()):
        raise SeedError("a cell runs on into further addresses; look for a quotation mark that is never closed")
    if not cells.get("url"):
        if any(map(looks_like_address, row)):
            raise SeedError("its address is not in the url column")
        return None
    prefecture = cells.get("prefecture")
    return Seed(
        url=clean_address(cells["url"]),
        name=_label(cells.get("name", "")),
        prefecture=prefecture_named(prefecture) if prefecture else None,
        municipality=_label("".join(cells.get("municipality", "").split())),
        publisher_kind=_label(cells.get("publisher_kind", "").lower()),
    )


def _label(cell: str) -> str | None:
    return re.sub(r"[\s\x00-\x1f]+", " ", cell).strip() or None
