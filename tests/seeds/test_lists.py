import pytest

from seeds import lists
from seeds.addresses import clean_address
from seeds.errors import SeedError
from seeds.lists import Seed, read_seed_list, shipped_seeds
from seeds.prefectures import PREFECTURES

CLEAN = (
    "prefecture,municipality,name,url\n"
    "岡山県,倉敷市,倉敷市立図書館,https://a.example/events/\n"
    "岡山県,,観光協会,https://b.example/?m=1\n"
)
SEEDS = [
    Seed("https://a.example/events/", "倉敷市立図書館", "岡山県", "倉敷市"),
    Seed("https://b.example/?m=1", "観光協会", "岡山県"),
]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "sites.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_seed_list(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("cp932"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("url", " ＵＲＬ ").replace("name", "Name"),
        CLEAN.replace("prefecture,municipality,name", "都道府県,市区町村,サイト名"),
        "催しサイト一覧,,,\n,,,\n" + CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN + CLEAN + "以上,,,\n#,,,https://off.example/\n",
        CLEAN.replace("岡山県", "岡山").replace("https://a.example", "　ｈｔｔｐｓ：／／ａ．example"),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == SEEDS


@pytest.mark.parametrize("heading", ["", "url\n", "見るサイト\n\n"])
def test_a_bare_list_of_addresses(read, heading):
    seeds = read(f"{heading}https://a.example/0,12,34.html\n\nwww.b.example\n")
    assert [seed.url for seed in seeds] == ["https://a.example/0,12,34.html", "https://www.b.example/"]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("row", ["https://a.example/|図書館", "図書館|https://a.example/"])
def test_columns_without_a_header(read, separator, row):
    assert read(row.replace("|", separator)) == [Seed("https://a.example/")]


def test_an_address_that_ends_a_row_does_not_swallow_the_next_cell(read):
    assert read("url,name\nhttps://a.example/?m=1,hall\n") == [Seed("https://a.example/?m=1", "hall")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no addresses"),
        ("name,url\n図書館,\n", "no addresses"),
        ("name\n図書館\n", "no addresses"),
        (CLEAN + "\n岡山県,,,htp://c.example\n", "row 5: 'htp://c.example' is not a web address"),
        (CLEAN + "岡山県,https://c.example/\n", "row 4: its address is not in the url column"),
        (CLEAN + "岡山市,,,https://c.example/\n", "row 4: '岡山市' is not a prefecture"),
        (CLEAN.replace("倉敷市立", '"倉敷市立'), "quot"),
        ("https://a.example/\thttps://b.example/\n", "several addresses"),
        (b"PK\x03\x04....", "workbook"),
    ],
)
def test_a_list_that_cannot_be_used_names_the_cause(read, content, cause):
    with pytest.raises(SeedError, match=f"sites.csv.*{cause}"):
        read(content)


def test_a_missing_or_huge_list(read, tmp_path, monkeypatch):
    with pytest.raises(SeedError, match=r"nowhere\.csv cannot be read"):
        read_seed_list(tmp_path / "nowhere.csv")
    monkeypatch.setattr(lists, "MAX_LIST_BYTES", 10)
    with pytest.raises(SeedError, match="larger than"):
        read(CLEAN)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" HTTP://City.Example#top ", "http://city.example/"),
        ("city.example/a?b=1", "https://city.example/a?b=1"),
        ("https://city.example/催し１.html", "https://city.example/催し１.html"),
        ("http://[::1]:8000", "http://[::1]:8000/"),
    ],
)
def test_addresses_as_typed(typed, address):
    assert clean_address(typed) == address


@pytest.mark.parametrize(
    "typed",
    ["", "sites.csv", "岡山県", "file:///a", "http://", "http://a b/", "http://a:port/", "http://a..b/", "http://[x/"],
)
def test_what_is_no_address(typed):
    with pytest.raises(SeedError, match="not a web address"):
        clean_address(typed)


@pytest.mark.parametrize("typed", ["https://me:secret@a.example/", "ftp://me:secret@a.example:x/"])
def test_a_password_in_an_address_is_not_repeated(typed):
    with pytest.raises(SeedError, match="password") as refusal:
        clean_address(typed)
    assert "secret" not in str(refusal.value)


def test_the_shipped_list_covers_every_prefecture():
    assert {seed.prefecture for seed in shipped_seeds()} == set(PREFECTURES)
    assert {seed.prefecture for seed in shipped_seeds("京都")} == {"京都府"}
