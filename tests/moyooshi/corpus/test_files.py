import json
from datetime import date, time
from pathlib import Path

import pytest

from moyooshi.corpus import CorpusError, load_pages, load_sites, load_vocabulary
from tests.moyooshi.corpus.town import event, usual_events, write_page


def test_each_text_node_gets_its_role_and_the_rest_are_noise(tmp_path):
    write_page(tmp_path, "north--october", [event("星空観察会", 3, "みどり公園")])
    [page] = load_pages(tmp_path)
    assert (page.site, page.label.kind) == ("north", "listing")
    assert [role for role, _ in page.texts] == ["noise", "name", "date", "venue", "notes", "noise"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_label_as_people_type_and_save_it(tmp_path, encoding):
    path = write_page(tmp_path, "north", [event("第1回 星空観察会", 3)])
    typed = {"name": "星空観察会", "start": "2027/10/3", "start_time": "９:３０"}
    typed["texts"] = [["Name", " 第１回　星空観察会"]]
    label = {"as_of": "2027年10月1日", "kind": "Detail", "events": [typed]}
    path.write_text(json.dumps(label, ensure_ascii=False), encoding)
    [page] = load_pages(tmp_path)
    [read] = page.label.events
    assert (read.start, read.end, read.start_time) == (date(2027, 10, 3), date(2027, 10, 3), time(9, 30))
    assert ("name", "第1回 星空観察会") in page.texts


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start": "10/3/2027"}, '"start" is "10/3/2027", which is not a day'),
        ({"start": "2027-02-30"}, "not a day"),
        ({"start": None}, '"start" is missing'),
        ({"end": "2027-01-01"}, "is before"),
        ({"start_time": "2pm"}, "not a time"),
        ({"name": 3}, '"name" must be text'),
        ({"optional": "no"}, "true or false"),
        ({"aka": "星空"}, "list of titles"),
        ({"place": "公園"}, '"place" is not one of the keys'),
        ({"context": [["title", "イベント情報"]]}, 'the role "title"'),
        ({"context": ["date", "10月"]}, "pairs"),
        ({"context": [["notes", "イベント"]]}, '"イベント" is not a text node'),
    ],
)
def test_a_bad_event_is_named_with_its_file_and_number(tmp_path, changes, message):
    write_page(tmp_path, "north", [event("俳句講座", 2), event("星空観察会", 3) | changes])
    with pytest.raises(CorpusError, match=rf"north\.json: event 2: .*{message}"):
        load_pages(tmp_path)


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("", "not JSON"),
        ("[]", "must be an object"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ('{"events": []}', "as_of"),
        ('{"events": [], "kind": "listing"}', "must have an event"),
        ('{"events": [], "kind": "news"}', "must be one of"),
    ],
)
def test_a_bad_label(tmp_path, label, message):
    write_page(tmp_path, "north", []).write_text(label, "utf-8")
    with pytest.raises(CorpusError, match=message):
        load_pages(tmp_path)


def test_a_folder_that_is_missing_empty_or_half_labelled(tmp_path):
    with pytest.raises(CorpusError, match="cannot be read"):
        load_pages(tmp_path / "missing")
    with pytest.raises(CorpusError, match="no labelled page"):
        load_pages(tmp_path)
    write_page(tmp_path, "north", []).unlink()
    with pytest.raises(CorpusError, match=r"north\.html has no label"):
        load_pages(tmp_path)


def test_an_excluded_site_is_not_even_read(tmp_path):
    write_page(tmp_path, "north--a", usual_events())
    write_page(tmp_path, "south--a", []).write_text("broken", "utf-8")
    (tmp_path / "sites.txt").write_text("# set aside\r\n\r\n South  # the coast\r\n", "utf-8-sig")
    assert [page.name for page in load_pages(tmp_path, load_sites(tmp_path / "sites.txt"))] == ["north--a"]


def test_vocabulary(tmp_path):
    path = tmp_path / "words.jsonl"
    path.write_text('{"name": "節分祭", "when": "2月2日", "notes": null, "origin": "市"}\n\n', "utf-8")
    assert load_vocabulary(path) == (("name", "節分祭"), ("date", "2月2日"))
    path.write_text('{"name": "節分祭"}\n{"title": "花火"}\n', "utf-8")
    with pytest.raises(CorpusError, match="line 2"):
        load_vocabulary(path)


def test_the_manual_s_example_is_a_corpus(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/svm.md").read_text("utf-8")
    for kind in ("html", "json"):
        (tmp_path / f"town--october.{kind}").write_text(manual.split(f"```{kind}")[1].split("```")[0], "utf-8")
    [page] = load_pages(tmp_path)
    assert [role for role, _ in page.texts] == ["date", "name", "date", "venue", "notes"]
