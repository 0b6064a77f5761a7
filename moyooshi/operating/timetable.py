"""The moments at which rounds begin, on Japan's clock."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime, timedelta

from cronsim import CronSim, CronSimError

from storage import clock


@dataclass(frozen=True, slots=True)
class Timetable:
    expression: str

    @classmethod
    def read(cls, text: str) -> "Timetable":
        """Raises ValueError."""
        fields = unicodedata.normalize("NFKC", text).split()
        advice = 'write minute, hour, day, month and weekday as cron does, like "0 3 * * *"'
        if len(fields) != 5:
            raise ValueError(f"does not have five fields; {advice}")
        timetable = cls(" ".join(fields))
        try:
            timetable.after(timetable.current())
        except CronSimError as error:
            raise ValueError(f"has a {str(error).lower()}; {advice}") from None
        except StopIteration:
            raise ValueError("names a moment that never comes") from None
        return timetable

    def current(self) -> datetime:
        """The round that began last."""
        return next(CronSim(self.expression, clock.now().replace(microsecond=0) + timedelta(seconds=1), reverse=True))

    def after(self, moment: datetime) -> datetime:
        return next(CronSim(self.expression, moment))
