"""Python runs this as it starts. It gives each process of a simulation the simulation's clock."""

import os
from datetime import timedelta
from pathlib import Path

from storage import clock

_real_now, _shift = clock.now, Path(os.environ["SIMULATED_CLOCK"])
clock.now = lambda: _real_now() + timedelta(seconds=float(_shift.read_text()))
