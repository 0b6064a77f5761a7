"""`moyooshi status`"""

from dataclasses import asdict, replace

import click

from moyooshi.cli.operating_options import open_existing
from moyooshi.cli.options import database_option, formats
from moyooshi.cli.output import counted, note, one_line, print_jsonl, print_table
from moyooshi.operating.status import SiteStatus, Status, acknowledge, read_status
from storage.timing.tables import Standing


@click.command()
@click.option("--trouble", "only_trouble", is_flag=True, help="Only the sites whose trouble is listed at the end.")
@click.option(
    "--acknowledge",
    "known",
    multiple=True,
    metavar="SITE|FEED",
    help="Its present trouble is known, and no longer needs a person. May be repeated.",
)
@click.option("--acknowledge-all", is_flag=True, help="The same for every present trouble.")
@formats("table", "json")
@database_option
def status(only_trouble: bool, known: tuple[str, ...], acknowledge_all: bool, form: str, db: str | None) -> None:
    """Show how each site is doing. Exits non-zero if a person is needed.

    \b
    Example:
      moyooshi status
      moyooshi status --format json
      moyooshi status --acknowledge 倉敷市
    """
    with open_existing(db) as database:
        if known or acknowledge_all:
            note(f"Acknowledged {counted(acknowledge(database, None if acknowledge_all else known), 'trouble')}.")
        found = read_status(database)
    if not found.sites:
        note("No site is known yet; `moyooshi sites add` names some.")
    if only_trouble or known or acknowledge_all:
        subjects = {trouble.subject for trouble in found.troubles}
        found = replace(found, sites=[site for site in found.sites if site.url in subjects])
    if form == "json":
        print_jsonl([asdict(found)])
    else:
        _print(found)
    end_by_need(found)


def end_by_need(found: Status) -> None:
    if count := sum(not trouble.acknowledged for trouble in found.troubles):
        note(f"A person is needed for {counted(count, 'trouble')}: see `moyooshi status --trouble`.")
        raise click.exceptions.Exit(1)


def _print(found: Status) -> None:
    if found.sites:
        print_table(("Site", "Last success", "Events", "Usual", "Note"), map(_row, found.sites), is_whole_in_pipe=True)
        print()
    if found.last_round:
        print(f"The last round ended at {found.last_round:%Y-%m-%d %H:%M}.")
    elif any(site.standing == Standing.ACTIVE for site in found.sites):
        print("No round has ended yet.")
    for trouble in found.troubles:
        print(one_line(f"{'Acknowledged' if trouble.acknowledged else 'TROUBLE'}: {trouble.words}"))
    if not found.needs_person:
        print("Nothing needs a person.")


def _row(site: SiteStatus) -> tuple[str, ...]:
    remarks = [
        "paused" if site.standing == Standing.PAUSED else None,
        f"TROUBLE: {site.note}" if site.needs_person else site.note,
        f"resting until {site.rests_until:%Y-%m-%d %H:%M}" if site.rests_until else None,
    ]
    return (
        f"{site.name}\n{site.url}" if site.name else site.url,
        f"{site.last_success:%Y-%m-%d %H:%M}" if site.last_success else "never",
        "" if site.events is None else str(site.events),
        "" if site.usual_events is None else str(site.usual_events),
        "; ".join(filter(None, remarks)),
    )
