import doctest
import json
import os
import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import moyooshi
from extraction.page import build_page
from extraction.parsing import parse_html
from extraction.reading import read_page
from extraction.svm.method import svm_records
from extraction.svm.model import ROLES, SHIPPED_MODEL, shipped_model
from moyooshi.cli import main
from tests.extraction.reading import AS_OF, page

LIST = """<ul>
<li><a href="/1.html">春の音楽会</a><p>5月8日(土)・15日(土) 14:00～16:00</p><p>会場：市民会館</p></li>
<li><a href="/2.html">おはなし会</a><p>毎週水曜日 11:00～</p><p>会場：中央図書館</p></li>
</ul>"""


@pytest.fixture
def saved(tmp_path):
    file = tmp_path / "saved.html"
    file.write_bytes(page(LIST).encode("cp932"))
    return str(file)


def extract(*arguments):
    return CliRunner().invoke(main, ["extract", *arguments])


def records_of(*arguments):
    result = extract(*arguments, "--as-of", "2027-04-01", "--format", "jsonl")
    assert result.exit_code == 0
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_jsonl_gives_each_record_with_nulls_for_the_unknown(saved):
    result = extract(saved, "--url", "https://example.jp/", "--as-of", "2027-04-01", "--format", "jsonl")
    concert, stories = map(json.loads, result.stdout.splitlines())
    assert concert == {
        "name": "春の音楽会",
        "start_date": "2027-05-08",
        "end_date": "2027-05-15",
        "start_time": "14:00",
        "end_time": "16:00",
        "when": "5月8日(土)・15日(土) 14:00～16:00",
        "venue": "市民会館",
        **dict.fromkeys(["address", "notes", "fee", "booking", "contact", "check", "rrule"]),
        "url": "https://example.jp/1.html",
        "status": "scheduled",
        "spans": [["2027-05-08", "2027-05-08"], ["2027-05-15", "2027-05-15"]],
        "texts": ["春の音楽会", "5月8日(土)・15日(土) 14:00～16:00", "会場：市民会館"],
    }
    assert (stories["start_date"], stories["rrule"]) == (None, "FREQ=WEEKLY;BYDAY=WE")


def test_the_table_words_days_and_quotes_rules(saved):
    shown = extract(saved, "--as-of", "2027-04-01").stdout
    assert "2027年5月15日(土)" in shown and "毎週水曜日" in shown


def test_the_tree_method_gives_blocks_without_fields(saved):
    blocks = [json.loads(line) for line in extract(saved, "--method", "tree", "--format", "jsonl").stdout.splitlines()]
    assert [(block["name"], block["texts"][0]) for block in blocks] == [(None, "春の音楽会"), (None, "おはなし会")]


def test_the_svm_method_gives_that_methods_records(saved):
    expected = svm_records(build_page(parse_html(page(LIST), "")), shipped_model(), AS_OF)
    assert expected
    assert [(x["name"], x["when"]) for x in records_of(saved, "--method", "svm")] == [
        (x.name, x.when) for x in expected
    ]


def test_the_svm_method_uses_the_given_model(saved, tmp_path):
    shipped = shipped_model()
    all_noise = np.zeros_like(shipped.weights)
    all_noise[:, ROLES.index("noise")] = 100
    replace(shipped, weights=all_noise).save(tmp_path / "noise.npz")
    assert records_of(saved, "--method", "svm", "--model", str(tmp_path / "noise.npz")) == []


@pytest.mark.parametrize(("options", "is_used"), [([], True), (["--no-svm"], False)])
def test_the_shipped_model_is_used_unless_turned_off(saved, monkeypatch, options, is_used):
    models = []

    def watched(*arguments, model, **others):
        models.append(model)
        return read_page(*arguments, model=model, **others)

    monkeypatch.setattr("moyooshi.cli.extract.read_page", watched)
    assert len(records_of(saved, *options)) == 2
    assert models == [shipped_model() if is_used else None]


def test_without_its_address_a_page_has_only_whole_links_and_no_month_from_its_file_name(tmp_path):
    file = tmp_path / "2026-11.html"
    file.write_text(page(LIST.replace("/2.html", "https://hall.example.jp/2.html")), "utf-8")
    concert, stories = records_of(str(file))
    assert (concert["url"], stories["url"]) == (None, "https://hall.example.jp/2.html")
    assert (concert["start_date"], concert["check"]) == ("2027-05-08", None)


@pytest.mark.parametrize("form", ["jsonl", "html"])
def test_explaining_leaves_standard_output_as_it_was(saved, form):
    plain, explained = (extract(saved, "--format", form, *more) for more in ([], ["--explain"]))
    assert "春の音楽会" in plain.stdout and explained.stdout == plain.stdout
    assert "Region 1, kept" in explained.stderr and not plain.stderr


def test_explaining_numbers_the_table(saved):
    assert re.search(r"^2 +毎週水曜日", extract(saved, "--explain").stdout, re.M)


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ('<div id="calendar"></div><script src="/main.js"></script>', "`moyooshi crawl URL` reads"),
        ('<a href="https://example.jp/1.pdf">1月の行事予定表</a>', "PDFs or pictures"),
        ("<p>現在、イベントはありません。</p>", "--explain tells why"),
    ],
)
def test_a_page_without_events_is_told_what_stands_in_the_way(tmp_path, body, advice):
    (tmp_path / "a.html").write_text(f"<title>イベントカレンダー</title>{body}", "utf-8")
    assert advice in extract(str(tmp_path / "a.html")).stderr


def test_a_file_is_read_without_the_crawler_the_database_or_the_trainer(saved):
    script = (
        "import sys; from moyooshi.cli import main; main(sys.argv[1:], standalone_mode=False);"
        "sys.exit(bool({'scrapy', 'sqlalchemy', 'sklearn'} & set(sys.modules)))"
    )
    done = subprocess.run([sys.executable, "-c", script, "extract", saved, "--explain"], capture_output=True)
    assert done.returncode == 0 and b"Region 1" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.html"], "missing.html cannot be read"),
        (["."], "cannot be read"),
        ([os.devnull], "is empty"),
        (["x", "--as-of", "5/8"], "not a day"),
        (["x", "--url", "example.jp/event/"], "--url needs a whole address"),
        (["file://saved.html", "--url", "https://example.jp/"], "--url is for a saved file"),
        (["x", "--model", "missing.npz"], "missing.npz cannot be read"),
        (["x", "--model", __file__], "is not a model"),
        (["x", "--model", "m.npz", "--no-svm"], "--model and --no-svm contradict"),
        (["x", "--method", "svm", "--no-svm"], "--method svm and --no-svm contradict"),
        (["x", "--method", "tree", "--model", str(SHIPPED_MODEL)], "uses no model"),
        (["x", "--method", "tree", "--explain"], "--explain shows how the joined method"),
        (["x", "--method", "svm", "--format", "html"], "--format html shows how the joined method"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause):
    result = extract(*arguments)
    assert result.exit_code and not result.stdout
    assert cause in result.stderr and result.stderr.count("\n") == 1


def test_the_python_example_runs():
    results = doctest.testmod(moyooshi)
    assert results.attempted and not results.failed
