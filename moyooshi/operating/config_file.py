"""Reading the operator's TOML file. Whatever can be found wrong is found now, not at three in the morning."""

import os
import tomllib
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from moyooshi.operating.config import Budgets, Config, Feed
from moyooshi.operating.timetable import Timetable
from moyooshi.operating.toml_table import ConfigError, Reader, flag, number, one_of, read_table, text
from seeds.prefectures import prefecture_named
from storage.feeds.files import guess_format
from storage.feeds.formats import FORMATS
from storage.queries import EventFilter

DEFAULT_FILE = Path("moyooshi.toml")
# A feed for every municipality in Japan is a fifth of this.
MAX_FILE_BYTES = 2**20

_BUDGET_KEYS = {
    "pages_per_site": number(1, 100_000),
    "minutes_per_site": number(0.01, 1440, whole=False),
    "delay_seconds": number(0, 60, whole=False),
    "sites_per_batch": number(1, 2000),
}


def load_config(path: str | os.PathLike[str] | None = None) -> Config:
    """None means moyooshi.toml in the current folder, or else the defaults. Raises ConfigError."""
    if path is None and not DEFAULT_FILE.exists():
        return Config()
    file = _path_from(Path.cwd(), os.fspath(path or DEFAULT_FILE))
    try:
        return Config(path=file, **_Reading(file.parent).whole(_parse(file)))
    except ConfigError as error:
        raise ConfigError(f"{file}: {error}") from error


def _parse(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise ConfigError(f"it is larger than {MAX_FILE_BYTES // 2**20} MiB")
        return tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise ConfigError(f"it cannot be read: {error.strerror}") from error
    except UnicodeDecodeError:
        raise ConfigError("it is not in UTF-8, as TOML must be; save it again with that encoding") from None
    except RecursionError:
        raise ConfigError("its brackets are nested too deeply") from None
    except ValueError as error:
        raise ConfigError(f"it is not TOML: {error}{_typing_advice(str(error), content.decode())}") from None


def _typing_advice(complaint: str, content: str) -> str:
    if "\\" in complaint or "hex value" in complaint:
        return "; write a path that has backslashes in 'single quotes'"
    if any(letter in content for letter in "\u3000\xa0＝“”"):
        return "; look for a full-width or non-breaking space, or a full-width = or quotation mark"
    return ""


def _path_from(folder: Path, written: str) -> Path:
    return folder / os.path.expanduser(written)  # noqa: PTH111 (Path's own raises for an unknown ~name)


class _Reading:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._top_keys: dict[str, Reader] = {
            "timetable": lambda value: Timetable.read(text(value)),
            "contact": _contact,
            "on_trouble": self._command,
            "model": self._existing_file,
            "browser": lambda value: value if isinstance(value, bool) else self._existing_file(value),
            "budgets": lambda table: Budgets(**self._table(table, _BUDGET_KEYS, " in [budgets]")),
            "feeds": self._feeds,
        }
        self._feed_keys: dict[str, Reader] = {
            "path": self._path,
            "format": one_of(FORMATS),
            **dict.fromkeys(("title", "link", "municipality", "venue", "site"), text),
            "prefecture": lambda value: prefecture_named(text(value)),
            "words": lambda value: tuple(map(text, value if isinstance(value, list) else [value])),
            "week": one_of(("this", "next")),
            "weekend": flag,
            "days": number(1, 3660),
            "all": flag,
            "limit": number(1, 1_000_000_000),
        }
        homes = {
            **dict.fromkeys(self._top_keys, "at the top of the file, above any [heading]"),
            **dict.fromkeys(_BUDGET_KEYS, "under [budgets]"),
            **dict.fromkeys(self._feed_keys, "under [[feeds]]"),
            **dict.fromkeys(("db", "database"), "in --db or MOYOOSHI_DB, which every command reads"),
            "sites": "in the database: see `moyooshi sites add`",
        }
        self._table = partial(read_table, elsewhere=homes)

    def whole(self, document: dict[str, Any]) -> dict[str, Any]:
        return self._table(document, self._top_keys, "")

    def _feeds(self, tables: object) -> tuple[Feed, ...]:
        if not isinstance(tables, list):
            raise ValueError("must each be headed [[feeds]], with two pairs of brackets")
        feeds: dict[Path, Feed] = {}
        for place, table in enumerate(tables, 1):
            feed = _feed(self._table(table, self._feed_keys, f" in feed {place}"), f"feed {place}")
            if feeds.setdefault(Path(os.path.realpath(feed.path)), feed) is not feed:
                raise ConfigError(f"two feeds would be written to {feed.path}")
        return tuple(feeds.values())

    def _path(self, value: object) -> Path:
        return _path_from(self._folder, text(value))

    def _existing_file(self, value: object) -> Path:
        if not os.path.isfile(path := self._path(value)):  # noqa: PTH113 (Path's own raises for a name too long)
            raise ValueError(f"names {path}, which is not a file")
        return path

    def _command(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list) or not value or not all(isinstance(word, str) for word in value):
            raise ValueError('must be a list of a program and its arguments, like ["mail", "-s", "moyooshi", "root"]')
        program = text(value[0])
        return (program if Path(program).name == program else str(self._path(program)), *value[1:])


def _feed(values: dict[str, Any], name: str) -> Feed:
    if "path" not in values:
        raise ConfigError(f'{name} needs a path, like path = "events.csv"')
    if "format" not in values and not guess_format(values["path"].name):
        raise ConfigError(f"the path of {name} does not end in .csv, .ics, .atom or .jsonl, so it needs a format")
    if "days" in values and (values.get("week") or values.get("weekend")):
        raise ConfigError(f"{name} may have days, or week and weekend, but not both")
    values["everything"] = values.pop("all", False)
    wanted = {field.name: values.pop(field.name) for field in fields(EventFilter) if field.name in values}
    return Feed(filter=EventFilter(**wanted), **values)


def _contact(value: object) -> str:
    contact = text(value)
    if "@" not in contact and "://" not in contact:
        raise ValueError("must be a mail or web address at which the owners of sites can reach you")
    return contact
