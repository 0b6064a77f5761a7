"""Turns the cells that an editor changed in exported rows into corrections.

Each cell is compared with what its row's version showed, never with what the event says now. So a cell that is merely
old changes nothing.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from storage.corrections.editing import edit_event, hide_event
from storage.corrections.fields import Values, wording, wording_of
from storage.corrections.finding import describe, survivor_of
from storage.corrections.resaved import is_untouched, with_lost_letters
from storage.corrections.tables import Action, Correction
from storage.corrections.typed import read_value
from storage.corrections.versions import Version, find_versions
from storage.importing.day_column import DayColumn
from storage.importing.own_sheet import FIELD_OF, SheetRow
from storage.importing.results import Position, Refusal, RowError
from storage.models import Event, Page

_HIDING_WORDS = ("非表示", "削除", "hide", "hidden")
_HEADER_OF = {name: header for header, name in FIELD_OF.items()}


@dataclass(slots=True)
class SheetReport:
    corrected: list[tuple[Position, int, str]] = field(default_factory=list)  # with its number and what it does
    refused: list[Refusal] = field(default_factory=list)
    emptied: list[str] = field(default_factory=list)  # the headers of columns that were cleared whole
    overruled: int = 0  # changes that were imported before, and have since been undone or replaced

    def tell(self, position: Position, corrections: Sequence[Correction]) -> None:
        self.corrected += [(position, each.id, describe(each)) for each in corrections]


class SheetEdits:
    def __init__(self, session: Session, column: DayColumn, report: SheetReport) -> None:
        self._session, self._column, self._report = session, column, report

    def take(self, rows: Sequence[SheetRow]) -> None:
        """Rows with ids that this database gave."""
        by_id = defaultdict(list)
        for row in rows:
            by_id[row.public_id or ""].append(row)
        versions = {public_id: find_versions(self._session, public_id=public_id) for public_id in by_id}
        shown = {row: self._shown(row, versions[row.public_id or ""]) for row in rows}
        changed = {row: self.changed_cells(row, shown[row] or versions[row.public_id or ""]) for row in rows}
        self._pass_over_emptied_columns(changed)
        for copies in by_id.values():
            # An editor adds an event by copying a row. The original is the one more like what was exported.
            original = min(copies, key=lambda row: len(changed[row]))
            for row in copies:
                if changed[row] and row is original:
                    self._correct(row, changed[row], shown[row])
                elif changed[row] and changed[row] != changed[original]:
                    self._refuse(row, f"it has the ID of {original.position}; clear its ID to make it an event itself")

    def changed_cells(self, row: SheetRow, versions: Sequence[Version]) -> dict[str, str]:
        """By field, those that none of these versions showed."""
        return {
            name: cell
            for name, cell in row.cells.items()
            if not any(self._was_shown(name, cell, version) for version in versions)
        }

    def _pass_over_emptied_columns(self, changed: dict[SheetRow, dict[str, str]]) -> None:
        """A column that was cleared from top to bottom is as one deleted. Only warnings are cleared so in earnest."""
        for name, header in _HEADER_OF.items():
            cleared = [cells for cells in changed.values() if name in cells]
            if name != "check" and len(cleared) > 1 and not any(row.cells.get(name) for row in changed):
                self._report.emptied.append(header)
                for cells in cleared:
                    del cells[name]

    def _shown(self, row: SheetRow, versions: list[Version]) -> list[Version]:
        """Without its 版, a row may show any of them."""
        return [version for version in versions if row.digest in (None, version.digest)]

    def _was_shown(self, name: str, cell: str, version: Version) -> bool:
        shown = version.cells[name]
        if is_untouched(cell, shown):
            return True
        if name == "url":
            # The event's own address comes first. The rest are its sources, which are not the editor's to change.
            address = _first_address(cell)
            is_source = select(Page.id).filter_by(url=address)
            return (
                not address
                or is_untouched(address, _first_address(shown))
                or self._session.scalar(is_source) is not None
            )
        if name not in ("days", "time", "status"):
            return False
        try:
            return wording(name, read_value(name, cell, version.first_day, None, self._column)) == shown
        except RowError:
            # 5/9/2027 could be either of two days, but it is no news if one of them is the day that was shown.
            return name == "days" and _numbers(cell) == _numbers(shown) and len(_numbers(cell)) == 3

    def _correct(self, row: SheetRow, changed: dict[str, str], shown: list[Version]) -> None:
        exported = self._session.scalar(select(Event).filter_by(public_id=row.public_id))
        if not exported:
            return self._refuse(row, "its event is no longer stored; clear its ID to make it an event itself")
        if not shown:
            return self._refuse(row, "its 版 is not one that this database gave that ID, so its changes cannot be told")
        event = survivor_of(self._session, exported)
        if changed.get("status", "").lower() in _HIDING_WORDS:
            del changed["status"]
            if not event.is_hidden and not self._was_taken(row, event, action=Action.HIDE):
                self._report.tell(row.position, [hide_event(self._session, event, sheet_version=row.version)])
        edits = {
            name: values
            for name, cell in changed.items()
            if (values := self._read(row, name, cell, shown[0], event))
            and (text := wording(name, values)) != wording_of(event, name)
            and not self._was_taken(row, event, action=Action.EDIT, subject=name, text=text)
        }
        if edits:
            made = edit_event(self._session, event, edits, sheet_version=row.version, seen=shown[0].cells)
            self._report.tell(row.position, made)
        return None

    def _read(self, row: SheetRow, name: str, cell: str, shown: Version, event: Event) -> Values | None:
        text = with_lost_letters(_first_address(cell) if name == "url" else cell, shown.cells[name])
        try:
            return read_value(name, text, shown.first_day, event.prefecture, self._column)
        except RowError as error:
            self._refuse(row, f"{_HEADER_OF[name]}: {error}")
            return None

    def _was_taken(self, row: SheetRow, event: Event, **change: str) -> bool:
        earlier = select(Correction.id).filter_by(sheet_version=row.version, **change).join(Event)
        of_event = Event.public_id.in_([row.public_id, event.public_id]) | (Event.merged_into_id == event.id)
        was_taken = self._session.scalar(earlier.where(of_event)) is not None
        self._report.overruled += was_taken
        return was_taken

    def _refuse(self, row: SheetRow, reason: str) -> None:
        self._report.refused.append(Refusal(row.position, reason))


def _first_address(cell: str) -> str:
    return next(iter(cell.split()), "")


def _numbers(text: str) -> list[int]:
    return sorted(int(number) % 100 for number in re.findall(r"\d{1,4}", text))
