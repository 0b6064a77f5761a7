"""The end of a round: rewriting the feeds, and telling of new trouble once."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import delete, select

from moyooshi.operating.config import Config
from moyooshi.operating.health import describe
from moyooshi.operating.telling import COMMAND_SECONDS, CommandError, tell
from storage import clock
from storage.database import Database
from storage.errors import FeedError
from storage.feeds.files import write_feed
from storage.models import Site
from storage.timing import leases
from storage.timing.tables import LastRound, Trouble
from storage.timing.troubles import Kind, all_troubles, clear_kind, note_trouble

# The name of a lease. No host has a space in its name.
_TELLING = "telling of trouble"


@dataclass(slots=True)
class RoundEnd:
    written: dict[Path, int] = field(default_factory=dict)  # the events in each feed
    new_trouble: list[str] = field(default_factory=list)


def finish_round(database: Database, config: Config) -> RoundEnd:
    """Safe to repeat, and to call from several processes at once."""
    end = RoundEnd(_write_feeds(database, config), _tell_new_trouble(database, config))
    with database.writing() as session:
        session.execute(delete(LastRound))
        session.add(LastRound(finished_at=clock.now(), next_at=config.timetable.after(clock.now())))
    return end


def _write_feeds(database: Database, config: Config) -> dict[Path, int]:
    written, refusals = {}, {}
    for feed in config.feeds:
        try:
            wanted = feed.wanted(clock.today())
            tally = write_feed(database, wanted, feed.path, feed.format, title=feed.title, link=feed.link)
            written[feed.path] = tally.events
        except FeedError as error:
            refusals[str(feed.path)] = str(error)
    with database.writing() as session:
        clear_kind(session, Kind.FEED, but=refusals.keys())
        for path, words in refusals.items():
            note_trouble(session, path, Kind.FEED, words)
    return written


def _tell_new_trouble(database: Database, config: Config) -> list[str]:
    """Trouble counts as told only once the command has taken it, so neither a crash nor a refusal loses any."""
    holder = secrets.token_hex(8)
    with database.writing() as session:
        if _TELLING in leases.held_names(session):
            return []
        untold = [each for each in all_troubles(session) if not (each.is_told or each.is_acknowledged)]
        names = dict(session.execute(select(Site.url, Site.name).join(Trouble, Trouble.subject == Site.url)).all())
        news = {each.subject: describe(each, names.get(each.subject)) for each in untold if each.kind != Kind.COMMAND}
        if not news:
            clear_kind(session, Kind.COMMAND)
            return []
        leases.take(session, [_TELLING], holder, 2 * COMMAND_SECONDS)
    refusal = None
    try:
        tell(config, list(news.values()))
    except CommandError as error:
        refusal = str(error)
    with database.writing() as session:
        leases.release(session, holder)
        if refusal:
            note_trouble(session, "on_trouble", Kind.COMMAND, refusal)
            return [*news.values(), refusal]
        clear_kind(session, Kind.COMMAND)
        for trouble in all_troubles(session):
            trouble.is_told |= trouble.subject in news
    return list(news.values())
