import pytest

from extraction.svm.model import shipped_model
from moyooshi.corpus import CorpusError, fold_models, learn, load_pages
from tests.moyooshi.corpus.town import event, usual_events, write_page


def test_a_fold_is_read_by_a_model_that_never_saw_its_sites(tmp_path):
    for number, name in enumerate(("north--a", "north--b", "south--a", "west--a")):
        write_page(tmp_path, name, [*usual_events(), event(f"{'春夏秋冬'[number]}の集い", 9)])
    pages = load_pages(tmp_path)
    folds = list(fold_models(pages, folds=5))
    assert [[page.name for page in held] for _, held in folds] == [["north--a", "north--b"], ["south--a"], ["west--a"]]
    assert folds[0][0].digest == learn(pages[2:]).digest != learn(pages).digest


def test_one_site_cannot_be_cross_validated(tmp_path):
    write_page(tmp_path, "north--a", usual_events())
    with pytest.raises(CorpusError, match="two sites"):
        next(fold_models(load_pages(tmp_path)))


def test_one_page_teaches_a_local_word_and_the_rest_is_kept(tmp_path):
    write_page(tmp_path, "north", [event("星空観察会", 3, "きらっせ"), event("俳句講座", 4, "きらっせ")])
    texts = ["きらっせ", "夏休み親子映画会", "12月5日(土)", "ひがし小学校グラウンド", "プライバシーポリシー"]
    before = [scores.role for scores in shipped_model().scores(texts)]
    after = [scores.role for scores in learn(load_pages(tmp_path), base=shipped_model()).scores(texts)]
    assert before[0] != "venue"
    assert after == ["venue", *before[1:]]


def test_a_corpus_may_lack_a_role(tmp_path):
    write_page(tmp_path, "north", [])
    [scores] = learn(load_pages(tmp_path)).scores(["サイトマップ"])
    assert scores.role == "noise"
