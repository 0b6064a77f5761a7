"""Taking values out of a TOML table, with errors that name the key and what it should be."""

from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from typing import Any

from extraction.errors import MoyooshiError
from seeds.errors import SeedError

# Gives the value to use, or raises ValueError with words that follow the key's name.
Reader = Callable[[Any], Any]


class ConfigError(MoyooshiError):
    """The configuration file cannot be used."""


def read_table(
    table: object, readers: Mapping[str, Reader], where: str, elsewhere: Mapping[str, str]
) -> dict[str, Any]:
    """`elsewhere` says where the keys of other tables belong."""
    if not isinstance(table, dict):
        raise ValueError("must be a table of keys and values")
    values = {}
    for key, value in table.items():
        if key not in readers:
            raise ConfigError(f"there is no key {key!r}{where}; {_suggestion(key, readers, elsewhere)}")
        try:
            values[key] = readers[key](value)
        except ValueError as error:
            raise ConfigError(f"{key}{where} {error}") from None
        except SeedError as error:
            raise ConfigError(f"{key}{where}: {error}") from None
    return values


def _suggestion(key: str, known: Collection[str], elsewhere: Mapping[str, str]) -> str:
    spelling = key.lower().replace("-", "_")
    close = get_close_matches(spelling, [*known, *elsewhere], n=1, cutoff=0.7)
    meant = next(iter(close or [name for name in known if set(spelling.split("_")) & set(name.split("_"))]), None)
    if meant is None:
        return f"the keys are {', '.join(known)}"
    return f"did you mean {meant}?" if meant in known else f"{meant} belongs {elsewhere[meant]}"


def text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError("must be some text in quotation marks")
    if any(letter < " " for letter in value):
        raise ValueError("holds a control character; write a path that has backslashes in 'single quotes'")
    return value.strip()


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false, without quotation marks")
    return value


def number(least: float, most: float, *, whole: bool = True) -> Reader:
    def read(value: Any) -> Any:
        if type(value) not in ((int,) if whole else (int, float)) or not least <= value <= most:
            raise ValueError(f"must be a {'whole ' * whole}number from {least:,} to {most:,}, without quotation marks")
        return value

    return read


def one_of(choices: Collection[str]) -> Reader:
    def read(value: object) -> str:
        if not isinstance(value, str) or value.lower() not in choices:
            raise ValueError(f"must be one of {', '.join(choices)}")
        return value.lower()

    return read
