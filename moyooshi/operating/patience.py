"""Waiting for a database that is locked or restarting."""

import time
from collections.abc import Callable
from threading import Event
from typing import TypeVar

from storage.errors import StorageError

# Longer than a server takes to restart, or another program to finish a large write.
PATIENCE_SECONDS = 120.0
_PAUSE_SECONDS = 2.0

T = TypeVar("T")


def patiently(action: Callable[[], T], stop: Event) -> T:
    """Raises the last StorageError when patience runs out or `stop` is set."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return action()
        except StorageError:
            if time.monotonic() > deadline or stop.wait(_PAUSE_SECONDS):
                raise
