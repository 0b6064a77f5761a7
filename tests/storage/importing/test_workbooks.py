import io
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest

from storage.importing import UnreadableFileError
from storage.importing.limits import MAX_UNPACKED_BYTES
from tests.storage.importing.reading import read, refusals, sessions

HEADER = ["開催日", "行事名", "開始時間", "終了時間"]
FIRST_SHEET = "xl/worksheets/sheet1.xml"


def workbook(sheets, merged=(), hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.save(file := io.BytesIO())
    return file.getvalue()


def edited(body, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(body)) as source,
        zipfile.ZipFile(file := io.BytesIO(), "w", 8, compresslevel=1) as copy,
    ):
        assert old in source.read(FIRST_SHEET)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new) if name == FIRST_SHEET else source.read(name))
    return file.getvalue()


def test_real_cells_a_title_and_merged_cells():
    rows = [
        ["催しの一覧"],
        [],
        ["開催日", "行事名", "時刻"],
        [None, None, "開始", "終了"],
        [date(2027, 5, 3), "朝市", time(3), time(12)],
        [None, "夜市", time(22), timedelta(hours=25)],
        [None, "日のない催し"],
    ]
    reading = read(workbook({"一覧": rows}, merged=["A1:D1", "A3:A4", "B3:B4", "C3:D3", "A5:A6"]))
    assert sessions(reading) == ["2027-05-03 03:00-12:00", "2027-05-03 22:00-01:00"]
    assert refusals(reading) == ["sheet 一覧, row 7: it has no day"]


def test_each_visible_sheet_is_read_under_its_own_name():
    rows = [HEADER, ["3日", "朝市"]]
    book = workbook({"説明": [["書き方"]], "2027年7月": rows, "2027年8月": rows, "下書き": rows}, hidden=["下書き"])
    reading = read(book)
    assert sessions(reading) == ["2027-07-03", "2027-08-03"]
    assert [refusal.position.sheet for refusal in reading.refused] == ["説明"]


def test_a_range_merged_over_the_whole_sheet_costs_only_the_rows_that_exist():
    book = workbook({"一覧": [HEADER, ["5月3日", "朝市"]]}, merged=["E2:F2"])
    assert sessions(read(edited(book, b"E2:F2", b"B2:XFD1048576"))) == ["2027-05-03"]


@pytest.mark.parametrize(
    ("old", "new", "times", "cause"),
    [
        (b"<sheetData>", b" ", MAX_UNPACKED_BYTES, "unpacks to more than"),
        (b'<row r="2"', b'<row r="4000000000"', 1, "span more than"),
        (b"</sheetData>", b"<", 1, "damaged"),
    ],
)
def test_a_huge_or_damaged_workbook_is_refused(old, new, times, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(edited(workbook({"一覧": [HEADER, ["5月3日", "朝市"]]}), old, new * times))


def test_a_text_counts_as_often_as_it_is_shown():
    rows = [HEADER, ["5月3日", "長" * 30_000], *[["5月3日"]] * 4000]
    with pytest.raises(UnreadableFileError, match="unpacks to more than"):
        read(edited(workbook({"一覧": rows}, merged=["E2:F2"]), b"E2:F2", b"B2:B5000"))
