import pytest

from crawler.links.promise import promise_of_words


@pytest.mark.parametrize("label", ["くらし・手続き", "暮らしと手続き", "届出／くらし", "税・子育て"])
def test_a_section_of_several_subjects_is_not_shunned_for_one(label):
    assert promise_of_words(label).weight > 0


@pytest.mark.parametrize("label", ["入札・契約", "議会・日程", "ごみ・カレンダー", "図書館の休館", "市長・行事"])
def test_other_business_promises_nothing(label):
    assert promise_of_words(label).weight <= 0


def test_an_association_is_not_the_assembly():
    assert promise_of_words("社会福祉協議会").weight >= 0
