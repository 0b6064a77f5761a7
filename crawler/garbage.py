"""When Python's cycle collector runs during a crawl.

A page's tree is thousands of objects in cycles. Left alone, the collector meets them while they are in use, moves them
to an older generation and frees them long after, which costs a fifth of a crawl. Just after a reading it costs little.
"""

import gc
from itertools import count

# More new objects than one usual page makes.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# Readings between passes over the two older generations, where finished requests and sites end up.
_READINGS_BETWEEN_PASSES = (20, 500)

_readings = count(1)


def collect_seldom() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def prepare_collector() -> None:
    gc.freeze()  # the modules and the model are never garbage
    collect_seldom()


def collect_after_reading() -> None:
    number = next(_readings)
    gc.collect(generation=sum(number % between == 0 for between in _READINGS_BETWEEN_PASSES))
