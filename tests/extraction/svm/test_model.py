import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import isfinite

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.errors import MoyooshiError
from extraction.svm.archive import FORMAT, MAX_MODEL_BYTES
from extraction.svm.model import SHIPPED_MODEL, load_model, shipped_model

ROLES = {
    "秋の親子工作教室": "name",
    "第12回ふれあい音楽祭": "name",
    "10月3日(土) 14:00～": "date",
    "市民会館 大ホール": "venue",
    "ひがし小学校グラウンド": "venue",
    "定員20名(先着順)、参加費500円": "notes",
    "サイトマップ": "noise",
}


def test_the_shipped_model_knows_plain_texts():
    assert [scores.role for scores in shipped_model().scores(list(ROLES))] == list(ROLES.values())
    assert SHIPPED_MODEL.stat().st_size < 5_000_000


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text(st.characters() | st.sampled_from("\ud800\n\0 　ﷺ゙祭1"), max_size=70), max_size=6))
def test_any_text_scores_the_same_alone_as_in_a_batch(texts):
    scores = shipped_model().scores(texts)
    assert scores == [shipped_model().scores([text])[0] for text in texts]
    assert all(isfinite(margin) for of_text in scores for margin in of_text)


def test_only_the_ends_of_a_long_text_are_read():
    first, second = shipped_model().scores([f"{'あ' * 50}{middle * 100_000}{'ん' * 50}" for middle in "祭館"])
    assert first == second


def test_threads_share_a_model():
    texts = list(ROLES) * 100
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shipped_model().scores, [texts] * 8)) == [shipped_model().scores(texts)] * 8


def test_importing_loads_no_numpy_and_scoring_no_scikit_learn():
    script = (
        "import sys, extraction.svm.model as m; assert not {'numpy', 'sudachipy'} & set(sys.modules);"
        "m.shipped_model().scores(['a']); assert not {'sklearn', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_saved_model_is_plain_numbers_and_the_same_each_time(tmp_path):
    shipped_model().save(tmp_path / "a.npz")
    load_model(tmp_path / "a.npz").save(tmp_path / "b.npz")
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()
    assert load_model(tmp_path / "b.npz").digest == shipped_model().digest
    with np.load(tmp_path / "a.npz", allow_pickle=False) as arrays:
        assert {array.dtype.kind for array in arrays.values()} == {"i", "u", "f"}


def altered(path, **changes):
    with np.load(SHIPPED_MODEL) as arrays:
        np.savez(path, **{**arrays, **changes})


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "cannot be read"),
        (lambda path: path.mkdir(), "cannot be read"),
        (lambda path: path.write_bytes(b""), "not a model"),
        (lambda path: np.savez(path, weights=np.zeros(3)), "not a model"),
        (lambda path: path.write_bytes(bytes(MAX_MODEL_BYTES + 1)), "size limit"),
        (lambda path: path.write_bytes(SHIPPED_MODEL.read_bytes()[:9000]), "damaged"),
        (lambda path: altered(path, moyooshi_svm_format=np.array([FORMAT + 1], "<i4")), "newer moyooshi"),
        (lambda path: altered(path, weights=np.array([print], object)), "damaged"),
        (lambda path: altered(path, make_up=shipped_model().make_up * np.nan), "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(tmp_path, write, message):
    write(tmp_path / "model.npz")
    with pytest.raises(MoyooshiError, match=message):
        load_model(tmp_path / "model.npz")


def test_a_changed_byte_never_gives_another_model(tmp_path):
    whole = SHIPPED_MODEL.read_bytes()
    chance = random.Random(1)
    for place in [*chance.sample(range(-700, 300), 60), *chance.sample(range(len(whole)), 10)]:
        damaged = bytearray(whole)
        damaged[place] ^= chance.randrange(1, 256)
        (tmp_path / "model.npz").write_bytes(damaged)
        try:
            assert load_model(tmp_path / "model.npz").digest == shipped_model().digest
        except MoyooshiError as error:
            assert "\n" not in str(error)
