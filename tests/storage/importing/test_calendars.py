import pytest

from storage import clock
from storage.importing import UnreadableFileError
from tests.storage.importing.reading import read, refusals, sessions
from tests.storage.world import TODAY

pytestmark = pytest.mark.usefixtures("world")  # for its clock

WEEKLY = "UID:a DTSTART;TZID=Asia/Tokyo:20270504T100000 RRULE:FREQ=WEEKLY;UNTIL=20270525T010000Z"


def calendar(*events):
    """Each event is its lines with spaces between."""
    lines = [line for event in events for line in ("BEGIN:VEVENT", *event.split(), "SUMMARY:朝市", "END:VEVENT")]
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *lines, "END:VCALENDAR", ""])


@pytest.mark.parametrize(
    ("event", "expected"),
    [
        ("DTSTART;VALUE=DATE:20270503", ["2027-05-03"]),
        ("DTSTART;VALUE=DATE:20270503 DTEND;VALUE=DATE:20270503", ["2027-05-03"]),
        ("DTSTART;VALUE=DATE:20270503 DTEND;VALUE=DATE:20270506", ["2027-05-03..2027-05-05"]),
        ("DTSTART;VALUE=DATE:20270503 DURATION:P2D", ["2027-05-03..2027-05-04"]),
        ("DTSTART;VALUE=DATE:20270503 DTEND;VALUE=DATE:20270401", ["2027-05-03"]),
        ("DTSTART:20270502T150000Z DTEND:20270503T150000Z", ["2027-05-03"]),
        ("DTSTART:20270502T230000Z DURATION:PT90M", ["2027-05-03 08:00-09:30"]),
        ("DTSTART:20270503T220000 DTEND:20270504T020000", ["2027-05-03 22:00-02:00"]),
        ("DTSTART:20270503T100000 DTEND:20270505T160000", ["2027-05-03..2027-05-05 10:00-16:00"]),
        (
            "DTSTART;TZID=America/New_York:20271031T200000 RRULE:FREQ=WEEKLY;COUNT=2",
            ["2027-11-01 09:00", "2027-11-08 10:00"],
        ),
        (
            f"{WEEKLY} EXDATE:20270511T010000Z EXDATE;VALUE=DATE:20270518 RDATE:20270601T050000Z",
            ["2027-05-04 10:00", "2027-05-25 10:00", "2027-06-01 14:00"],
        ),
        (
            "DTSTART;VALUE=DATE:20100109 RRULE:FREQ=MONTHLY;BYDAY=2SA EXDATE;VALUE=DATE:20270612",
            ["2027-05-08", "2027-07-10"],
        ),
        ("DTSTART;VALUE=DATE:20101103 RRULE:FREQ=YEARLY", ["2027-11-03"]),
    ],
)
def test_days_and_hours_in_japan(event, expected):
    assert clock.today() == TODAY
    reading = read(calendar(event))
    assert (sessions(reading), refusals(reading)) == (expected, [])


def test_one_occurrence_moves_and_another_is_cancelled():
    reading = read(
        calendar(
            f"{WEEKLY} LOCATION:広場",
            "UID:a RECURRENCE-ID:20270511T010000Z DTSTART:20270512T140000",
            "UID:a RECURRENCE-ID:20270518T010000Z STATUS:CANCELLED",
        )
    )
    assert sessions(reading) == ["2027-05-04 10:00", "2027-05-25 10:00", "2027-05-12 14:00", "2027-05-18 10:00"]
    assert [row.record.status for row in reading.rows] == ["scheduled", "scheduled", "cancelled"]
    assert {row.record.venue for row in reading.rows} == {"広場"}


def test_only_the_latest_version_of_an_event_is_read():
    reading = read(calendar("UID:a SEQUENCE:2 DTSTART:20270504", "UID:a SEQUENCE:1 DTSTART:20270503"))
    assert sessions(reading) == ["2027-05-04"]


def test_a_line_may_be_folded_inside_a_letter():
    body = calendar("DTSTART:20270503").encode().replace("朝".encode(), b"\xe6\r\n \x9c\x9d")
    assert [row.record.name for row in read(body).rows] == ["朝市"]


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("UID:b", "no DTSTART"),
        ("DTSTART:20270230", "DTSTART cannot be read"),
        ("DTSTART;TZID=Mars/Base:20270503T100000", "zone Mars/Base is unknown"),
        ("DTSTART:20270503 CLASS:PRIVATE", "private"),
        ("DTSTART:20270503 RRULE:FREQ=SECONDLY", "not daily"),
        ("DTSTART:20270503 RRULE:FREQ=DAILY;INTERVAL=0", "interval"),
        ("DTSTART:20270503 RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "no day that exists"),
        ("DTSTART:00010101 RRULE:FREQ=DAILY", "repeats more than"),
        ("DTSTART:20270503 DTEND:99991231", "not between"),
    ],
)
def test_a_bad_event_costs_no_other(event, cause):
    reading = read(calendar(event, "DTSTART:20270509"))
    [refusal] = refusals(reading)
    assert (sessions(reading), refusal.startswith("event 1: "), cause in refusal) == (["2027-05-09"], True, True)


def test_a_download_that_broke_off_is_refused():
    with pytest.raises(UnreadableFileError, match="cut short"):
        read(calendar("DTSTART:20270509")[:-20])


@pytest.mark.parametrize("line_end", [" \r\n", "\n", "\r", "\r\n\r\n"])
def test_line_ends_do_not_matter(line_end):
    assert sessions(read(calendar("DTSTART:20270509").replace("\r\n", line_end))) == ["2027-05-09"]
