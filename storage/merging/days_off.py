"""Parts a run at a day that one page calls off while other sources still give the run whole. Linear in the runs."""

from collections import defaultdict

from storage.merging.grouping import Group
from storage.merging.runs import Run


def part_at_days_off(groups: list[Group]) -> list[Group]:
    """The whole run becomes a source of each part, and of the day that is off."""
    days_off: dict[tuple[int, str], list[tuple[Run, Group]]] = defaultdict(list)
    for group in groups:
        for run in group.runs:
            if run.lead.is_exception and not run.is_withdrawn:
                days_off[run.lead.page_id, run.name].append((run, group))
    return [part for group in groups for part in _parts(group, days_off)] if days_off else groups


def _parts(group: Group, days_off: dict[tuple[int, str], list[tuple[Run, Group]]]) -> list[Group]:
    held = [run for run in group.runs if (run.lead.page_id, run.name) in days_off and not run.is_withdrawn]
    if not held or any(run.lead.is_exception for run in held):
        return [group]
    pieces = [run for run in held if run.lead.page_id == held[0].lead.page_id]
    others = [run for run in group.members if run not in pieces]
    wholes: set[Run] = set()
    for off, called_off in days_off[pieces[0].lead.page_id, pieces[0].name]:
        if not any(piece.overlaps(off) for piece in pieces):
            covering = [run for run in others if run.covers(off)]
            called_off.entries += covering
            called_off.shared.update(covering)
            wholes.update(covering)
    if not wholes:
        return [group]
    parts = [
        Group([piece], [run for run in others if run.overlaps(piece)], teasers=[*group.teasers]) for piece in pieces
    ]
    for part in parts:
        part.shared = {run for run in part.entries if run in wholes or run in group.shared}
    parts[0].strays = [run for run in others if run not in wholes and not any(map(run.overlaps, pieces))]
    return parts
