import pytest

from storage.kinds import kind_of


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("休館日", "closure"),
        ("ひばり会館の休館について", "closure"),
        ("無料法律相談（予約制）", "consultation"),
        ("会計年度任用職員の募集", "job"),
        ("都市計画審議会委員の募集", "notice"),
        ("市民税 第1期の納期限", "notice"),
        ("休館日の図書館を探検しよう", None),
        ("刀剣展（月曜休館）", None),
        ("健康フェアと相談会", None),
        ("合唱団 団員臨時募集", None),
        ("停電時の料理術", None),
        ("落語「人生相談」", None),
        ("パートナーシップ川柳募集", None),
        ("ごみ収集車がやってくる", None),
        ("休館日開館", None),
        ("刀剣展 月曜休館", None),
        ("展示替えのため休館", "closure"),
        ("花火大会に伴う臨時休館のお知らせ", "closure"),
        ("体験学習館休館日", "closure"),
        ("ふれあい広場の利用休止", "closure"),
    ],
)
def test_a_name_tells_the_kind(name, kind):
    assert kind_of(name, None) == kind


def test_notes_count_only_where_the_name_says_nothing():
    notes = "工事のため休館します。"
    assert (kind_of("図書館からのお知らせ", notes), kind_of("星を見る夕べ", notes)) == ("closure", None)
