"""Which of the regions that stand make up the page's events."""

from dataclasses import dataclass, field
from datetime import date

from extraction import lexicon
from extraction.records import Record
from extraction.step1_parse.lines import Dating
from extraction.step3_propose import Layout, Region
from extraction.step6_complete.drafts import Draft
from extraction.step7_decide.headlines import announces_event, is_business, is_notice
from extraction.step7_decide.verdict import Verdict
from extraction.wording import letters

# More records than this with one name on one day are sessions, and are not compared any further.
_MOST_TWINS = 20
# A verdict that leads another by a whole strong sign is plainly the better.
_CLEAR_LEAD = 2.0
# Within an event of no more days than these, what has a time of its own is its programme.
_LONGEST_PROGRAMME = 3
# An event's timetable of preparations has no more steps than these.
_LONGEST_TIMETABLE = 6
# With this many listed records beside its subject, a page is a listing too.
_RECORDS_OF_A_LISTING = 3


@dataclass(slots=True)
class Finding:
    """A region that was considered: its records, the verdict on them, and why a sound one was still left out."""

    region: Region
    drafts: list[Draft]
    verdict: Verdict
    overruled: str | None = None
    # Why each of its drafts that the verdict let through is still no record.
    passed_over: dict[Draft, str] = field(default_factory=dict)

    @property
    def is_alone(self) -> bool:
        return self.region.layout is Layout.ALONE

    @property
    def has_page_title(self) -> bool:
        return "is the page's subject" in self.verdict.signs


def select(findings: list[Finding], as_of: date) -> tuple[list[Draft], bool]:
    """The page's records, and whether it is one event's own page."""
    standing = [finding for finding in findings if finding.drafts and finding.verdict.lists_events]
    subject = _subject(standing)
    for finding in standing:
        if subject and finding is not subject:
            finding.overruled = _beside_subject(finding, subject)
        elif finding.is_alone and finding.has_page_title and finding is not subject:
            finding.overruled = "it only repeats the title of the page's list"
    offered = {draft: finding for finding in findings for draft in _offered(finding, subject, as_of)}
    for draft, finding in offered.items():
        is_listed = finding.verdict.lists_events and not finding.is_alone
        if is_business(draft, as_of) or (is_listed and is_notice(draft, as_of)):
            finding.passed_over[draft] = "worded as news"
    events = [draft for draft, finding in offered.items() if draft not in finding.passed_over]
    kept = _without_repeats(events)
    chosen = set(kept)
    for draft in events:
        if draft not in chosen:
            offered[draft].passed_over[draft] = "shown elsewhere on the page"
    return kept, subject is not None and sum(d.block.title is None for d in kept) < _RECORDS_OF_A_LISTING


def _offered(finding: Finding, subject: Finding | None, as_of: date) -> list[Draft]:
    if finding.verdict.lists_events:
        return [] if finding.overruled else finding.drafts
    if finding.verdict.is_of_other_business or (subject and subject.has_page_title):
        return []
    return [draft for draft in finding.drafts if announces_event(draft, as_of)]


def _subject(standing: list[Finding]) -> Finding | None:
    """The one event that the page is about, if there is one."""
    alone = [finding for finding in standing if finding.is_alone]
    least = max((finding.verdict.score for finding in alone), default=0) - _CLEAR_LEAD
    subject = next((finding for finding in alone if finding.has_page_title and finding.verdict.score >= least), None)
    if subject is None:
        first = standing[0] if standing and standing[0].is_alone else None
        return first if first and all(_is_minor(x, first) or _points_to_others(x) for x in standing[1:]) else None
    draft = subject.drafts[0]
    is_definite = draft.timing.lines[0].dating is Dating.CAPTIONED or draft.record.start_time
    lists = [f for f in standing if not f.is_alone and not _is_teasers(f)]
    if lexicon.HEADS_A_LIST.search(draft.name) and not all(finding.is_alone for finding in standing):
        return None
    return subject if not lists or (draft.record.start_date and is_definite) else None


def _is_minor(finding: Finding, subject: Finding) -> bool:
    """Inside an event's own text, a list of bare days is its timetable of preparations."""
    whole = subject.drafts[0]
    if all(_is_part(draft, whole) for draft in finding.drafts) or _is_programme(finding, subject):
        return True
    is_inside = subject.region.node.start <= finding.region.node.start < subject.region.node.end
    is_bare = not any(draft.record.start_time or draft.record.url or draft.venue for draft in finding.drafts)
    is_weaker = finding.verdict.score < subject.verdict.score - _CLEAR_LEAD
    return is_inside and is_bare and is_weaker and len(finding.drafts) <= _LONGEST_TIMETABLE


def _is_programme(finding: Finding, subject: Finding) -> bool:
    """Hours on the day of the page's own event, and perhaps on its eve."""
    day = subject.drafts[0].record.start_date
    if day is None or finding.is_alone or not subject.has_page_title or "date captions" not in subject.verdict.signs:
        return False
    records = [draft.record for draft in finding.drafts]
    return all(x.start_time and not x.url and x.start_date and 0 <= (day - x.start_date).days <= 1 for x in records)


def _is_teasers(finding: Finding) -> bool:
    return all(draft.record.url for draft in finding.drafts)


def _points_to_others(finding: Finding) -> bool:
    return "set beside another event" in finding.verdict.signs and _is_teasers(finding)


def _is_part(draft: Draft, whole: Draft) -> bool:
    """Days within the whole's, with no name that sounds like another event: a room's opening, a work's showing."""
    record, first, last = draft.record, whole.record.start_date or date.min, whole.record.end_date or date.max
    within = first <= (record.start_date or first) and (record.end_date or last) <= last
    same_days = record.spans == whole.record.spans and first != last
    is_own_event = record.start_time is not None and lexicon.EVENT_WORD.search(record.name or "") is not None
    is_own_event = is_own_event and (last - first).days > _LONGEST_PROGRAMME
    return within and (same_days or (first != last and not is_own_event and draft.record.url is None))


def _beside_subject(finding: Finding, subject: Finding) -> str | None:
    whole = subject.drafts[0]
    if _is_minor(finding, subject):
        return "it is a part of the page's own event"
    if _is_teasers(finding):
        return "it only points from this event's page to others"
    if finding.is_alone and not (
        finding.drafts[0].record.start_time and finding.drafts[0].record.spans != whole.record.spans
    ):
        return "it is a passing date on another event's page"
    return None


def _without_repeats(drafts: list[Draft]) -> list[Draft]:
    """A page may show one event twice: for phone and desktop, or as a teaser and in full. The fuller record stays."""
    kept: dict[tuple[object, ...], list[Draft]] = {}
    for draft in drafts:
        record = draft.record
        alike = kept.setdefault((letters(draft.name), record.start_date, record.rrule), [])
        twins = (n for n, other in enumerate(alike[:_MOST_TWINS]) if _may_be_same(draft, other))
        twin = next(twins, None) if alike else None
        if twin is None:
            alike.append(draft)
        elif _fullness(record) > _fullness(alike[twin].record):
            alike[twin] = draft
    chosen = {draft for alike in kept.values() for draft in alike}
    return [draft for draft in drafts if draft in chosen]


def _may_be_same(first: Draft, second: Draft) -> bool:
    venues = [draft.venue.name if draft.venue and draft.venue.piece else None for draft in (first, second)]
    pairs = (first.record.start_time, second.record.start_time), (first.record.url, second.record.url), venues
    return all(one is None or other is None or one == other for one, other in pairs)


def _fullness(record: Record) -> tuple[int, int, int]:
    return sum(value is not None for value in (record.start_time, record.venue)), len(record.spans), len(record.texts)
