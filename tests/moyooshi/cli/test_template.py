import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from moyooshi.cli import main

LAYOUT = "<p>青葉町の催しのご案内です</p><h1>{}</h1><dl><dt>会場<dd>{}</dl>"


@pytest.fixture(autouse=True)
def pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.html").write_text(LAYOUT.format("朝市", "公園<br>南口"), "utf-8")
    Path("b.html").write_text("<meta charset=shift_jis>" + LAYOUT.format("=1+1", "[red]駅前\x1b[2J"), "cp932")
    Path("empty.html").touch()
    Path("deep.html").write_text("<div>" * 3000 + "底", "utf-8")


def run(*arguments):
    return CliRunner().invoke(main, ["template", *arguments])


def test_the_table_shows_the_template_and_each_page_as_plain_text():
    shown = run("a.html", "b.html").stdout
    assert shown.startswith("青葉町の催しのご案内です | {h1} | 会場 | {会場}\n")
    assert shown.index("a.html") < shown.index("朝市") < shown.index("b.html") < shown.index("[red]駅前")
    assert "\x1b" not in shown


def test_jsonl_has_the_template_and_then_a_line_a_page():
    template, first, _ = map(json.loads, run("a.html", "b.html", "--format", "jsonl").stdout.splitlines())
    assert template["template"] == [
        {"text": "青葉町の催しのご案内です"},
        {"slot": "h1"},
        {"text": "会場"},
        {"slot": "会場"},
    ]
    assert first == {"file": "a.html", "values": {"h1": "朝市", "会場": "公園\n南口"}}


def test_csv_has_a_row_a_page_and_no_formula():
    header, first, second = csv.reader(io.StringIO(run("a.html", "b.html", "--format", "csv").stdout))
    assert header == ["\ufefffile", "h1", "会場"]
    assert first == ["a.html", "朝市", "公園 / 南口"]
    assert second[1] == "'=1+1"


def test_pages_that_do_not_differ_are_said_to_have_no_slot():
    assert "no slot" in run("a.html", "a.html").stderr


@pytest.mark.parametrize(
    ("others", "cause"),
    [
        ([], "at least two pages"),
        (["missing.html"], "'missing.html' does not exist"),
        (["."], "is a directory"),
        (["empty.html"], "empty.html: the page has no text"),
        (["deep.html"], "deep.html: the page's elements are nested deeper"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(others, cause):
    result = run("a.html", *others)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)
