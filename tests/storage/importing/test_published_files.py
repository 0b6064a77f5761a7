"""Files as cities published them, with the values that their manifest gives."""

import json
from datetime import date
from pathlib import Path

import pytest

from extraction.doubts import Doubt
from extraction.wording import letters
from tests.storage.importing.reading import read

FOLDER = Path(__file__).parents[4] / "shared" / "opendata"
MANIFEST = (FOLDER / "manifest.jsonl").read_text("utf-8").splitlines() if FOLDER.is_dir() else []


def values(record):
    hour = record.start_time and f"{record.start_time:%H:%M}"
    return letters(record.name), str(record.start_date), str(record.end_date), hour, letters(record.venue or "")


@pytest.mark.skipif(not MANIFEST, reason="needs ../shared/opendata")
@pytest.mark.parametrize("file", [json.loads(line) for line in MANIFEST], ids=lambda file: file["file"])
def test_a_published_file(file):
    reading = read((FOLDER / file["file"]).read_bytes(), date.fromisoformat(file["as_of"] or "2027-01-01"))
    dated = [values(row.record) for row in reading.rows if Doubt.VAGUE_DAY not in row.record.doubts]
    assert (len(reading.rows) + len(reading.refused), len(dated)) == (file["rows"], file["dated"])
    for sample in file["samples"]:
        name, venue = letters(sample["name"]), letters(sample["venue"] or "")
        if sample["start_date"]:
            assert (name, sample["start_date"], sample["end_date"], sample["start_time"], venue) in dated
        else:
            assert name not in [each[0] for each in dated]
