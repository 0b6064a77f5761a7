"""Starting a child on a job, and watching it to its end."""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile
from threading import Event
from typing import IO

from crawler.report import SiteReport
from extraction.errors import MoyooshiError
from moyooshi.operating import child
from storage.errors import StorageError

# A page may take a few minutes, with its retries and a Retry-After. With none done in this long, the child is stuck.
HUNG_SECONDS = 900.0
# Several may fail, as on a locked database, before the lease is lost.
_RENEWALS_PER_LEASE = 6
_GLANCE_SECONDS = 0.1


class ChildDiedError(MoyooshiError):
    """The child ended without an answer, or had to be ended."""


class LeaseLostError(StorageError):
    """The lease could not be renewed in time, so the child was stopped."""


def run_child(job: child.Job, renew: Callable[[], bool], stop: Event) -> list[SiteReport]:
    """After `stop`, some reports are unfinished, or there are none. Raises what the child raised."""
    with TemporaryFile() as answers, TemporaryFile() as complaints:
        process = _start(answers, complaints)
        try:
            _send(process, pickle.dumps(job))
            _watch(process, answers, job.lease_seconds, renew, stop)
        finally:
            _end(process)
        answers.seek(0)
        try:
            outcome: list[SiteReport] | MoyooshiError = pickle.loads(answers.read().partition(b"\n")[2])
        except (EOFError, pickle.UnpicklingError):
            if stop.is_set():
                return []
            raise ChildDiedError(_cause_of_death(process.returncode, complaints)) from None
    if isinstance(outcome, MoyooshiError):
        raise outcome
    return outcome


def _start(answers: IO[bytes], complaints: IO[bytes]) -> subprocess.Popen[bytes]:
    """-P keeps the current folder's files from being imported. In a group of its own, it hears of Ctrl-C from us."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", child.__name__],
        stdin=subprocess.PIPE,
        stdout=answers,
        stderr=complaints,
        bufsize=0,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _watch(
    process: subprocess.Popen[bytes], answers: IO[bytes], lease_seconds: float, renew: Callable[[], bool], stop: Event
) -> None:
    renewed_at = progressed_at = time.monotonic()
    progress = 0
    while process.poll() is None and not stop.wait(_GLANCE_SECONDS):
        now = time.monotonic()
        if (size := os.fstat(answers.fileno()).st_size) > progress:
            progress, progressed_at = size, now
        if now - progressed_at > HUNG_SECONDS:
            process.kill()
            raise ChildDiedError("its crawl hung and had to be stopped")
        if now - renewed_at > lease_seconds / _RENEWALS_PER_LEASE and _try_to(renew):
            renewed_at = now
            _send(process, b".")
        elif time.monotonic() - renewed_at > lease_seconds:
            process.kill()
            raise LeaseLostError("the database was out of reach for so long that the crawl was stopped")


def _try_to(renew: Callable[[], bool]) -> bool:
    try:
        is_ours = renew()
    except StorageError:
        return False
    if not is_ours:
        raise LeaseLostError("the crawl was held up for so long that its sites went to another")
    return True


def _send(process: subprocess.Popen[bytes], message: bytes) -> None:
    assert process.stdin
    with suppress(OSError):  # a child that has died is noticed by its exit
        while message:
            message = message[process.stdin.write(message) :]


def _end(process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    process.stdin.close()
    try:
        process.wait(child.STOPPING_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


def _cause_of_death(status: int, complaints: IO[bytes]) -> str:
    if status < 0:
        return f"its crawl was ended by signal {-status}, perhaps for want of memory"
    complaints.seek(0)
    last_words = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
    return f"its crawl crashed ({last_words[:200] or f'status {status}'})"
