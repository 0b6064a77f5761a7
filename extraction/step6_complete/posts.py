"""Events that a blog or a list of news announces. A post's headline and its date need not be the event's."""

from extraction import lexicon
from extraction.step1_parse.lines import Line, Piece
from extraction.step5_label.sentences import named_in_sentence
from extraction.step6_complete.date_lines import may_be_stamp
from extraction.step6_complete.drafts import Draft
from extraction.step6_complete.timing import Timing

# Where more than this share of the headlines name a day of their own, or so many a later day, the list is a blog.
_SHARE_IN_A_BLOG, _ANNOUNCEMENTS_OF_A_BLOG = 1 / 3, 2


def name_of_post(headline: Piece, day: Line) -> Piece:
    """Under 「今年もやります」, the sentence that gives the day names the event."""
    is_chat = (
        headline.line is not day
        and lexicon.ENDS_AS_NEWS.search(headline.text)
        and not lexicon.EVENT_WORD.search(headline.text)
    )
    return (named_in_sentence(day) if is_chat else None) or headline


def without_mere_posts(drafts: list[Draft]) -> list[Draft]:
    """In a blog, a post that has only the day of its posting is no event."""
    if not _is_blog([draft.timing for draft in drafts]):
        return drafts
    return [draft for draft in drafts if draft.timing.posted or not may_be_stamp(draft.timing.lines[0])]


def _is_blog(timings: list[Timing]) -> bool:
    """Whether the list's bare dates are days of posting, since its headlines name other days."""
    posts = [timing for timing in timings if timing.posted and timing.posted != timing.first_day]
    ahead = sum(post.posted < post.first_day for post in posts if post.posted and post.first_day)
    return len(posts) > _SHARE_IN_A_BLOG * len(timings) or ahead >= _ANNOUNCEMENTS_OF_A_BLOG
