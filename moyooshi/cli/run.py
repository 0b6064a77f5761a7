"""`moyooshi run`"""

import click

from extraction.svm.model import load_model
from moyooshi.cli.operating_options import config_option, open_existing, stopping_on_signals
from moyooshi.cli.options import database_option
from moyooshi.cli.output import note, one_line
from moyooshi.cli.status import end_by_need
from moyooshi.operating.config_file import load_config
from moyooshi.operating.rounds import Rounds
from moyooshi.operating.status import read_status
from storage.timing.tables import Standing

once_option = click.option(
    "--once", is_flag=True, help="One round, for cron or a timer. Exits non-zero if a person is needed."
)


@click.command()
@once_option
@config_option
@database_option
def run(once: bool, config_file: str | None, db: str | None) -> None:
    """Crawl what is due and rewrite the feeds, by the timetable.

    With no TOML file, a round begins at 03:00 in Japan. Sites that have just been added are due at once.

    \b
    Example:
      moyooshi run
      moyooshi run --once --config moyooshi.toml
    """
    keep_time(Rounds, once, config_file, db)


def keep_time(kind: type[Rounds], once: bool, config_file: str | None, db: str | None) -> None:
    config = load_config(config_file)
    if config.model:
        load_model(config.model)  # refused now, not when a site is first due
    with stopping_on_signals() as stop, open_existing(db) as database:
        _log(f'Timetable "{config.timetable.expression}", {f"from {config.path}" if config.path else "by default"}.')
        if not any(site.standing == Standing.ACTIVE for site in read_status(database).sites):
            note("No site is on the timetable; `moyooshi sites add` and `moyooshi sites resume` put them there.")
        rounds = kind(database, config, stop, log=_log, warn=note)
        if once:
            rounds.run_once()
        else:
            rounds.run_for_ever()
        if stop.is_set():
            note("Stopped. The pages read so far are stored, and unfinished sites are still due.")
        else:
            end_by_need(read_status(database))


def _log(line: str) -> None:
    print(one_line(line), flush=True)
