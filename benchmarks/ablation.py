"""Takes steps out of the method, to show what each adds and what it costs."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from extraction.dates import Context
from extraction.step6_complete.periods import PagePart, Period

# Each step, and what stands in for its parts when it is taken away.
WITHOUT: dict[str, dict[str, object]] = {
    "captions and table headers": {
        "extraction.reading.mark_captions": lambda lines: None,
        "extraction.step1_parse.tables._is_header": lambda cells, lines, in_row=False: False,
    },
    "split dates and grids": {"extraction.step2_mark.dating.complete_dates": lambda page, lines: None},
    "lists by repetition": {"extraction.step3_propose.ListFinder.find": lambda finder, anchors: []},
    "tables": {"extraction.step3_propose.table_regions": lambda tables, lines: []},
    "several events to a day": {"extraction.step3_propose.part_days": lambda blocks, lines, trails: blocks},
    "records alone": {"extraction.step3_propose.lone_regions": lambda *_: []},
    "alignment": {"extraction.step5_label.pooling.slots_of": lambda blocks, pieces: []},
    "the page's year and month": {
        "extraction.step6_complete.periods.stated_by": lambda *_: None,
        "extraction.step6_complete.periods._of_page": lambda title, url: Period(
            Context(), PagePart.TITLE, PagePart.TITLE
        ),
    },
    "the verdict": {"extraction.step7_decide.verdict.Verdict.lists_events": True},
}
# The least that still finds events: lists by repetition, and the verdict on them.
PLAIN_LISTS_ONLY = {
    target: stand_in
    for step, stand_ins in WITHOUT.items()
    if step not in ("lists by repetition", "the verdict")
    for target, stand_in in stand_ins.items()
}


@contextmanager
def standing_in(stand_ins: dict[str, object]) -> Iterator[None]:
    with ExitStack() as patches:
        for target, stand_in in stand_ins.items():
            patches.enter_context(patch(target, stand_in))
        yield
