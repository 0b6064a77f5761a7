"""The same events for other programs: subscriptions, a sheet, and paged JSON."""

from dataclasses import replace

from flask import Blueprint, Response, request

from moyooshi.web import wording
from moyooshi.web.publication import published
from moyooshi.web.question import MOST_EVENTS, BadQuestion, read_question
from storage.feeds import FORMATS
from storage.feeds.rows import event_row
from storage.json_line import json_line

blueprint = Blueprint("feeds", __name__)


@blueprint.get("/events.<any(ics, atom, csv):name>")
def feed(name: str) -> Response:
    question, publication = read_question(request.args), published()
    # A feed cut short would look complete.
    if list(publication.events(replace(question.wanted, offset=MOST_EVENTS, limit=1))):
        raise BadQuestion(f"催しが{MOST_EVENTS:,}件を超えます。地域や期間で絞り込んでください。")
    title = " ".join(filter(None, [publication.title, question.area, question.words]))
    link = publication.absolute(question.address("pages.listing"))
    events = publication.calendar_events if name == "ics" else publication.events
    body = FORMATS[name].write(events(question.wanted), title=title, link=link)
    return Response(body, content_type=FORMATS[name].content_type)


@blueprint.get("/api/events")
def api() -> Response:
    question, publication = read_question(request.args), published()
    events = list(publication.events(question.page_and_one_more))
    has_more = len(events) > question.size
    following = question.address("feeds.api", page=question.page + 1, size=question.size)
    answer = {
        "events": [event_row(event) | {"days": wording.days_of(event)} for event in events[: question.size]],
        "page": question.page,
        "has_more": has_more,
        "next": publication.absolute(following) if has_more and not question.is_at_paging_limit else None,
    }
    return Response(json_line(answer), content_type="application/json")
