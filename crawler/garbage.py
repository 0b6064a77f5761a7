"""When Python's cycle collector runs during a crawl.

Left alone, the collector goes over a page's thousands of objects while they are in use, and frees none. So it is held
back, and run now and then just after a reading, when no tree is alive.
"""

import gc
from itertools import count

# More new objects than one usual page makes.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# Readings between passes over the young objects, and over all, among which finished requests and sites end up.
_READINGS_BETWEEN_PASSES, _READINGS_BETWEEN_FULL_PASSES = 100, 1000

_readings = count(1)


def collect_seldom() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def prepare_collector() -> None:
    gc.freeze()  # the modules and the model are never garbage
    collect_seldom()


def collect_after_reading() -> None:
    number = next(_readings)
    if number % _READINGS_BETWEEN_PASSES == 0:
        gc.collect(generation=1 if number % _READINGS_BETWEEN_FULL_PASSES else 2)
