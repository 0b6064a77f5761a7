"""A small labelled corpus of invented towns."""

import json

NAMES = ("秋の親子工作教室", "第12回市民音楽祭", "はじめての俳句講座", "星空観察会")
VENUES = ("中央公民館", "市民会館 大ホール", "北図書館 集会室", "みどり公園")


def event(name, day, venue=None, **changes):
    when = f"2027年10月{day}日 14:00"
    texts = [["name", name], ["date", when], *([["venue", venue]] if venue else []), ["notes", "参加費 500円"]]
    start = f"2027-10-{day:02}"
    labelled = {"name": name, "aka": [], "start": start, "end": start, "start_time": "14:00", "venue": venue}
    return labelled | {"optional": False, "texts": texts, "context": []} | changes


def usual_events():
    return [event(name, day, venue) for day, (name, venue) in enumerate(zip(NAMES, VENUES, strict=True), 3)]


def write_page(folder, name, events, **changes):
    cards = "".join("<li>" + "".join(f"<p>{text}</p>" for _, text in e["texts"]) + "</li>" for e in events)
    html = f"<h1>イベント情報</h1><ul>{cards}</ul><footer><a href='/map'>サイトマップ</a></footer>"
    label = {"url": "https://town.example/", "as_of": "2027-10-01", "events": events} | changes
    (folder / f"{name}.html").write_text(html, "utf-8")
    (folder / f"{name}.json").write_text(json.dumps(label, ensure_ascii=False), "utf-8")
    return folder / f"{name}.json"
