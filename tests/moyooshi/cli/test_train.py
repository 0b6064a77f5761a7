import re

import pytest
from click.testing import CliRunner

from extraction.svm.model import load_model
from moyooshi.cli import main
from tests.moyooshi.corpus.town import usual_events, write_page


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def corpus(tmp_path):
    for name in ("north--a", "south--a"):
        write_page(tmp_path, name, usual_events())
    return tmp_path


def test_training_gives_the_same_bytes_each_time(corpus):
    for name in ("a.npz", "b.npz"):
        assert "2 pages of 2 sites" in run("train", corpus, "--output", corpus / name).stderr
    assert (corpus / "a.npz").read_bytes() == (corpus / "b.npz").read_bytes()
    run("train", corpus, "--from-scratch", "--output", corpus / "b.npz")
    assert load_model(corpus / "a.npz").digest != load_model(corpus / "b.npz").digest


@pytest.mark.parametrize(("output", "message"), [("north--a.json", ".npz"), ("no/folder.npz", "cannot be written")])
def test_a_bad_output_loses_nothing(corpus, output, message):
    before = {path: path.read_bytes() for path in corpus.iterdir()}
    result = run("train", corpus, "--output", corpus / output)
    assert result.exit_code
    assert message in result.stderr
    assert {path: path.read_bytes() for path in corpus.iterdir()} == before


def test_evaluate_prints_table_1_and_the_other_measures(corpus):
    write_page(corpus, "west--a", [])
    write_page(corpus, "east--a", []).write_text("broken", "utf-8")
    (corpus / "reserved.txt").write_text("east", "utf-8")
    printed = run("evaluate", corpus, "--exclude-sites", corpus / "reserved.txt").stdout
    assert "3 pages of 3 sites, out-of-fold in 3 folds" in printed
    for method in ("tree", "SVM", "joined, no SVM", "joined"):
        assert re.search(rf"^{method} +1.000 +1.000 +1.000", printed, re.MULTILINE)
    assert re.search(r"listings, event F +0.000 +1.000 +1.000 +1.000", printed)
    assert "accuracy per text node: 1.000" in printed
