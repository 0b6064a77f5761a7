"""Options and kinds of value that several commands share."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date

import click

from seeds.errors import SeedError
from seeds.prefectures import prefecture_named

# The year comes first and in full: 01/02/2027 could be either of two days.
_DAY = re.compile(r"(\d{4})(?:[-/.年‐−ー](\d\d?)[-/.月‐−ー](\d\d?)日?|(\d\d)(\d\d))(?:\([月火水木金土日]\))?")


def _parse_day(text: str | date) -> date:
    if isinstance(text, date):
        return text
    match = _DAY.fullmatch("".join(unicodedata.normalize("NFKC", text).split()))
    if not match:
        raise click.BadParameter(f"{text!r} is not a day; write the year first, like 2027-01-05")
    try:
        return date(*(int(number) for number in match.groups() if number))
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a day in the calendar") from None


def _parse_prefecture(text: str) -> str:
    try:
        return prefecture_named(text)
    except SeedError as error:
        raise click.BadParameter(str(error)) from None


DAY = click.types.FuncParamType(_parse_day)
DAY.name = "day"
PREFECTURE = click.types.FuncParamType(_parse_prefecture)
PREFECTURE.name = "name"


def formats(*choices: str, help: str | None = None) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """`--format`, which a command receives as `form`. The first choice is the default."""
    kind = click.Choice(choices, case_sensitive=False)
    return click.option("--format", "form", type=kind, default=choices[0], show_default=True, help=help)


format_option = formats("table", "jsonl", "csv", help="JSONL and CSV are always UTF-8.")
text_or_json_option = formats(
    "text", "json", "jsonl", help="Either of the others gives a JSON object a line, in UTF-8."
)
database_option = click.option(
    "--db",
    metavar="PATH|URL",
    help="The database. Default: MOYOOSHI_DB, or else a file in your data folder.",
)


def site_options(*, prefecture_alone: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The ways to name sites, which a command receives as `urls`, `seed_list` and `prefecture`."""
    urls = click.argument("urls", nargs=-1, metavar="[URL]...")
    seeds = click.option("--seeds", "seed_list", metavar="FILE", help="A CSV file of sites, with a column headed url.")
    prefecture = click.option(
        "--prefecture",
        type=PREFECTURE,
        help=f"Alone: {prefecture_alone}. "
        "With URLs or --seeds: leave out other prefectures' sites, and label those that have none.",
    )
    return lambda command: urls(seeds(prefecture(command)))
