"""A clock that a test moves, for this process and for all that it starts, even those already running."""

import os
from contextlib import ExitStack
from datetime import date, datetime, time, timedelta
from pathlib import Path
from unittest.mock import patch

from storage import clock

FIRST_DAY = date(2027, 4, 14)  # a Wednesday


def day(number):
    return FIRST_DAY + timedelta(days=number)


class SharedClock(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._file, self._real_now = folder / "clock", clock.now
        self.go_to(0)
        paths = filter(None, [str(Path(__file__).parent / "startup"), os.environ.get("PYTHONPATH")])
        self.enter_context(patch.dict(os.environ, SIMULATED_CLOCK=str(self._file), PYTHONPATH=os.pathsep.join(paths)))
        self.enter_context(patch.object(clock, "now", lambda: self._real_now() + self._shift))

    def go_to(self, number, at=time(3, 5)):
        """By default, just after the night's round has begun."""
        self._shift = datetime.combine(day(number), at) - self._real_now()
        draft = self._file.with_suffix(".new")
        draft.write_text(str(self._shift.total_seconds()))
        draft.replace(self._file)
