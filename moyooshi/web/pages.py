"""The pages that people read."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from moyooshi.web.month import Month
from moyooshi.web.publication import published
from moyooshi.web.question import PAGE_SIZE, Question, read_month, read_question
from storage import clock
from storage.queries import count_unplaced, sources_of

# A longer menu is hard to use, so municipalities are then offered once their prefecture is chosen.
_LONGEST_MENU = 100

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def listing() -> str:
    question = read_question(request.args)
    events = list(published().events(question.page_and_one_more))
    return _render(
        "listing.html",
        question,
        events=events[: question.size],
        has_more=len(events) > question.size,
        size=None if question.size == PAGE_SIZE else question.size,
    )


@blueprint.get("/month")
@blueprint.get("/month/<text>")
def month(text: str | None = None) -> str:
    question = read_question(request.args)
    grid = Month(published(), question, read_month(text) if text else clock.today().replace(day=1))
    return _render("month.html", question.on(grid.first, grid.last), month=grid)


@blueprint.get("/events/<public_id>")
def event(public_id: str) -> ResponseReturnValue:
    found = published().event(public_id) if public_id.isalnum() else None
    if not found:
        abort(404)
    if found.public_id != public_id:
        # Not for ever: a merge can be undone.
        return redirect(url_for("pages.event", public_id=found.public_id), 302)
    return render_template("event.html", event=found, sources=sources_of(found))


@blueprint.app_context_processor
def _on_every_page() -> dict[str, object]:
    """The menu needs a question even on a page that asks none."""
    return {"question": Question(), "today": clock.today()}


def _render(template: str, question: Question, **values: object) -> str:
    unplaced = count_unplaced(published().database, question.wanted)
    return render_template(template, question=question, areas=_area_menu(question), unplaced=unplaced, **values)


def _area_menu(question: Question) -> dict[str, str]:
    """Each choice's value and label."""
    areas, chosen = published().areas(), question.wanted.prefecture
    menu = {"": "すべての地域"}
    for prefecture, municipality in areas:
        if prefecture:
            menu[prefecture] = f"{prefecture}すべて"
        if municipality and (len(areas) <= _LONGEST_MENU or prefecture == chosen):
            menu[f"{prefecture or ''}{municipality}"] = f"{prefecture or ''} {municipality}".strip()
    menu.setdefault(question.area, question.area)
    return menu
