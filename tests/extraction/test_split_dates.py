"""One date, set over several lines or boxes."""

import pytest

from tests.extraction.reading import card, read


def spans(when):
    """Bars part the boxes."""
    boxes = "".join(f"<div>{box}</div>" for box in when.split("¦"))
    records = read("".join(f"<section><div>{boxes}</div><h3>{name}</h3></section>" for name in ("音楽会", "工作教室")))
    assert [record.name for record in records] == ["音楽会", "工作教室"]
    return [(f"{first:%m/%d}", f"{last:%m/%d}") for first, last in records[0].spans]


@pytest.mark.parametrize("when", ["5.8¦Sat", "2027¦5.8", "2027¦05.08¦SAT¦14:00", "2027.05¦08¦SAT", "5月8日¦（土）"])
def test_one_day(when):
    assert spans(when) == [("05/08", "05/08")]


@pytest.mark.parametrize(
    "when",
    [
        "5.8¦Sat¦-¦6.6¦Sun",
        "2027¦5.8¦Sat¦～¦2027¦6.6¦Sun",
        "5月8日¦（土）～¦6月6日¦（日）",
        "2027年¦5月8日¦（土）～2027年¦6月6日¦（日）",
        "5月8日(土)¦↓¦6月6日(日)",
        "5月8日¦|¦6月6日",
        "開始 2027/05/08¦終了 2027/06/06",
        "開始:¦5月8日 @ 10:00¦終了:¦6月6日 @ 17:00",
    ],
)
def test_a_run_of_days(when):
    assert spans(when) == [("05/08", "06/06")]


def test_listed_days():
    assert spans("5/8¦（土）¦・¦5/15¦（土）") == [("05/08", "05/08"), ("05/15", "05/15")]


def test_figures_alone_are_no_day():
    assert read("<ul><li><p>4.5</p><h3>音楽会</h3></li><li><p>3.8</p><h3>工作教室</h3></li></ul>") == []


@pytest.mark.parametrize("cut", range(1, 19))
def test_a_word_processors_runs_may_cut_a_date_anywhere(cut):
    when = "2027年12月18日(土)19:30"
    record = card(when="".join(f"<span style='font-family:serif'>{run}</span>" for run in (when[:cut], when[cut:])))
    assert (str(record.start_date), str(record.start_time)) == ("2027-12-18", "19:30:00")


def test_a_split_date_may_be_in_wide_figures():
    assert str(card(when="<div><p>７</p><p>１４</p><p>２０２７Wed</p></div>").start_date) == "2027-07-14"


@pytest.mark.parametrize(
    ("when", "is_range"),
    [
        ("<span>2027.05.08</span><span class='date-end'>2027.05.15</span>", True),
        ("<p class='start'>2027年5月8日(土)</p><p class='end'>2027年5月15日(土)</p>", True),
        ("<time>2027.05.08<b>SAT</b></time><i class='icon-arrow'></i><time>05.15<b>SAT</b></time>", True),
        ("<p>5月8日(土)</p><p class='text-end'>5月15日(土)</p>", False),
        ("<p class='end'>5月8日(土)</p><p class='end'>5月15日(土)</p>", False),
    ],
)
def test_a_style_sheet_may_draw_the_mark_of_a_range(when, is_range):
    days = [(first.day, last.day) for first, last in card(when=f"<div>{when}</div>").spans]
    assert days == ([(8, 15)] if is_range else [(8, 8), (15, 15)])


@pytest.mark.parametrize("tag", ["span", "p"])
def test_an_earlier_day_that_is_marked_as_an_end_ends_no_range(tag):
    record = card(when=f"<div><{tag}>2027年5月8日</{tag}><{tag} class='end-date'>2027年4月30日</{tag}></div>")
    assert (str(record.start_date), all(first == last for first, last in record.spans)) == ("2027-05-08", True)
