"""`moyooshi sites`"""

from collections.abc import Callable
from dataclasses import asdict

import click

from crawler.selection import select_seeds, shipped_sites
from moyooshi.cli.operating_options import open_existing
from moyooshi.cli.options import PREFECTURE, database_option, formats, site_options
from moyooshi.cli.output import counted, note, print_jsonl, print_table
from moyooshi.operating.choosing import sites_named
from storage.database import open_database
from storage.timing.roster import add_sites, known_sites, set_standing
from storage.timing.tables import Standing


@click.group()
def sites() -> None:
    """Keep the list of sites that `run` visits.

    \b
    Example:
      moyooshi sites add --prefecture 岡山県
      moyooshi sites list
    """


@sites.command()
@site_options(prefecture_alone="its listings and its municipalities' home pages, which come with moyooshi")
@click.option("--all", "everywhere", is_flag=True, help="The same for the whole country.")
@database_option
def add(urls: tuple[str, ...], seed_list: str | None, prefecture: str | None, everywhere: bool, db: str | None) -> None:
    """Add listings or home pages. Nothing is fetched until `run`.

    \b
    Example:
      moyooshi sites add https://www.city.example.jp/
      moyooshi sites add --prefecture 岡山県
    """
    is_own = bool(urls) or seed_list is not None
    if everywhere == bool(is_own or prefecture):
        raise click.UsageError("give URLs, --seeds sites.csv or --prefecture 岡山県; or --all alone")
    seeds = select_seeds(urls, seed_list, prefecture) if is_own else shipped_sites(prefecture)
    with open_database(db) as database, database.writing() as session:
        before = add_sites(session, seeds)
    active, paused = before.count(Standing.ACTIVE), before.count(Standing.PAUSED)
    there = f", besides {active:,} already there" if active else ""
    note(f"Added {counted(len(seeds) - active - paused, 'site')}{there}. `moyooshi run` crawls them.")
    if paused:
        note(f"Left {counted(paused, 'site')} paused; `moyooshi sites resume` undoes that.")


@sites.command("list")
@click.option("--prefecture", type=PREFECTURE, help="Only its sites.")
@formats("table", "jsonl")
@database_option
def list_(prefecture: str | None, form: str, db: str | None) -> None:
    """Show the sites, with those known only from `crawl` marked by-hand.

    \b
    Example:
      moyooshi sites list --prefecture 岡山県
    """
    with open_existing(db) as database, database.reading() as session:
        states = [state for state in known_sites(session) if prefecture in (None, state.site.prefecture)]
    if form == "jsonl":
        print_jsonl({**asdict(state.seed), "standing": state.standing} for state in states)
    elif states:
        rows = ((s.site.name, s.site.url, s.site.prefecture, s.site.municipality, s.standing) for s in states)
        print_table(("Name", "Address", "Prefecture", "Municipality", "Standing"), rows, is_whole_in_pipe=True)
    note(f"{counted(len(states), 'site')}.")


def _choosing(command: Callable[..., None]) -> click.Command:
    for decorate in (
        database_option,
        click.option("--all", "everywhere", is_flag=True, help="Every site."),
        click.option("--prefecture", type=PREFECTURE, help="Its sites."),
        click.argument("names", nargs=-1, metavar="[URL|NAME]..."),
    ):
        command = decorate(command)
    return sites.command()(command)


@_choosing
def pause(names: tuple[str, ...], prefecture: str | None, everywhere: bool, db: str | None) -> None:
    """Stop visiting sites for now. Their events stay as they are.

    \b
    Example:
      moyooshi sites pause 倉敷市
    """
    count = _change(db, names, prefecture, everywhere, Standing.PAUSED, only_from={Standing.ACTIVE})
    note(f"Paused {counted(count, 'site')}. Stored events stay in queries and feeds, and are no longer checked.")


@_choosing
def resume(names: tuple[str, ...], prefecture: str | None, everywhere: bool, db: str | None) -> None:
    """Visit paused sites again, beginning at once.

    \b
    Example:
      moyooshi sites resume 倉敷市
    """
    count = _change(db, names, prefecture, everywhere, Standing.ACTIVE, only_from={Standing.PAUSED})
    note(f"Resumed {counted(count, 'site')}.")


@_choosing
def remove(names: tuple[str, ...], prefecture: str | None, everywhere: bool, db: str | None) -> None:
    """Take sites off the list. No event is deleted, and `sites add` undoes it.

    Their events stay in queries and feeds until their days pass, and are no longer checked.

    \b
    Example:
      moyooshi sites remove https://www.city.example.jp/
    """
    count = _change(db, names, prefecture, everywhere, Standing.REMOVED, only_from=set(Standing))
    note(f"Removed {counted(count, 'site')}. Stored events stay until their days pass, and are no longer checked.")


def _change(
    db: str | None,
    names: tuple[str, ...],
    prefecture: str | None,
    everywhere: bool,
    standing: Standing,
    only_from: set[Standing],
) -> int:
    """All of them or, if one is not known, none."""
    if everywhere == bool(names or prefecture):
        raise click.UsageError("give sites by URL or name, or --prefecture 岡山県; or --all alone")
    with open_existing(db) as database, database.writing() as session:
        states = [state for state in known_sites(session) if prefecture in (None, state.site.prefecture)]
        chosen = {state for name in names for state in sites_named(states, name)} if names else set(states)
        changing = [state for state in chosen if state.standing in only_from]
        for state in changing:
            set_standing(session, state, standing)
    if others := len(chosen) - len(changing):
        note(f"Passed over {counted(others, 'site')} that {'was' if others == 1 else 'were'} not {min(only_from)}.")
    return len(changing)
