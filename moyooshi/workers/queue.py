"""The queue of claimed batches, in procrastinate.

It holds nothing that must last. A job is run at most once: if it is lost its lease lapses, and its sites, being still
due, are claimed into another.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from typing import Any

import psycopg
from procrastinate import App, PsycopgConnector
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Status
from procrastinate.schema import SchemaManager
from sqlalchemy import func, inspect, select

from moyooshi.operating import claiming
from moyooshi.operating.claiming import Claim
from seeds.lists import Seed
from storage.database import Database
from storage.errors import StorageError
from storage.keys import digest
from storage.postgresql import connection_arguments

_TASK = "crawl_batch"

# Their failures reach the user as one line of ours.
for _name in ("procrastinate", "psycopg"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


class Queue:
    def __init__(self, database: Database, crawl: Callable[[Claim], None]) -> None:
        self._location, self._crawl = database.location, crawl
        self._schema = database.retrying(_install)
        self._failure: Exception | None = None

    def work(self, offered: Claim | None) -> None:
        """Queue the batch, then run jobs, whoever queued them, until none is waiting. Raises what a job raised."""
        # psycopg cannot use the loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.get_loop().set_exception_handler(_ignore_lost_acknowledgement)
            try:
                runner.run(self._work(offered))
            except (ConnectorException, psycopg.Error) as error:
                reason = self._location.without_secrets(str(error.__cause__ or error).partition("\n")[0])
                raise StorageError(f"the database {self._location} failed: {reason}") from error
        failure, self._failure = self._failure, None
        if failure:
            raise failure

    async def _work(self, offered: Claim | None) -> None:
        arguments = connection_arguments(self._location)
        arguments["options"] = f"{arguments.get('options', '')} -c search_path={self._schema}"
        app = App(connector=PsycopgConnector(kwargs=arguments, min_size=1, max_size=2))
        task = app.task(name=_TASK)(self._run_job)
        async with app.open_async():
            for job in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=claiming.LEASE_SECONDS):
                await app.job_manager.finish_job(job, Status.FAILED, delete_job=True)
            if offered:
                await task.defer_async(claim=asdict(offered) | {"round_at": offered.round_at.isoformat()})
            await app.run_worker_async(
                wait=False,
                listen_notify=False,
                install_signal_handlers=False,
                delete_jobs="always",
                stalled_worker_timeout=claiming.LEASE_SECONDS,
            )

    async def _run_job(self, claim: dict[str, Any]) -> None:
        try:
            seeds, round_at = tuple(Seed(**seed) for seed in claim["seeds"]), datetime.fromisoformat(claim["round_at"])
            await asyncio.to_thread(self._crawl, Claim(claim["holder"], seeds, round_at, claim["seconds"]))
        except Exception as error:  # procrastinate would only log it
            self._failure = error


def _install(database: Database) -> str:
    """Returns the queue's schema. Each layout of procrastinate's gets one afresh, so none ever needs migrating."""
    layout = SchemaManager.get_schema()
    with database.writing() as session:
        connection = session.connection()
        schema = f"moyooshi_queue_{digest(f'{session.scalar(select(func.current_schema()))}{layout}'.encode())[:8]}"
        if not inspect(connection).has_schema(schema):
            script = f"CREATE SCHEMA {schema}; SET LOCAL search_path = {schema}; {layout}"
            connection.exec_driver_sql(script, execution_options={"no_parameters": True})
    return schema


def _ignore_lost_acknowledgement(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A job whose end could not be noted is swept away later, like a dead worker's."""
    if not isinstance(context.get("exception"), ConnectorException):
        loop.default_exception_handler(context)
