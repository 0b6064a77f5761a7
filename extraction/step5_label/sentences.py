"""The name of an event, out of the sentence that gives its day."""

import re

from extraction import lexicon
from extraction.dates import Kind
from extraction.step1_parse.lines import Line, Piece

_HELD = re.compile(rf"[をが](?:{lexicon.WILL_HOLD}|します)")
# What a sentence says of when and where, before it names its event.
_CIRCUMSTANCES = re.compile(
    r".*(?:[、。]|には|にて|において|[時分半)）](?:より|から|まで)|[日)）][には]|[一-龥ァ-ー]で(?![ぁ-ん]))"
)
_QUOTED = re.compile(r"[「『]([^「」『』]{3,40})[」』](?:[はが]|です|を(?!テーマ|題|使|読))")
_TOPIC = re.compile(r"(?:^|、)([^、\s]{2,24})は、?$")
_IS = re.compile(r"[^、は]{0,12}は([^、\s]{2,24}?)です")
# A name out of a sentence is good enough to stand alone, and yields to any title.
_NAMED_IN_PASSING = 1.3
# A sentence names its event within this many letters of its day.
_REACH = 100


def named_in_sentence(line: Line) -> Piece | None:
    if line.field is not None or "す" not in line.text or line.is_past_tense:  # ます or です ends an invitation.
        return None
    day = next((mention for mention in line.mentions if mention.kind in (Kind.DAY, Kind.BARE_DAY, Kind.RULE)), None)
    start, end = (day.start, day.end) if day else (0, 0)
    before = line.text[max(start - _REACH, 0) : start].rpartition("。")[2]
    after = line.text[end : end + _REACH].partition("。")[0]
    name = _name(before, line.text[start:end], after)
    return Piece(name, line.node, line, None, _NAMED_IN_PASSING) if name else None


def _name(before: str, day: str, after: str) -> str | None:
    sentence = before + day + after
    if quoted := _QUOTED.search(sentence):
        return quoted[1]
    topic, complement = _TOPIC.search(before), _IS.match(after)  # 彼岸法要は3月20日に…, 4月8日は花まつりです
    names = [_what_is_held(sentence), topic and topic[1], complement and complement[1]]
    return next((name for name in names if name and lexicon.EVENT_WORD.search(name)), None)


def _what_is_held(sentence: str) -> str | None:
    """花まつり, of 「4月8日には花まつりを行います」."""
    verb = _HELD.search(sentence)
    lead = _CIRCUMSTANCES.match(sentence, 0, verb.start()) if verb else None
    return sentence[lead.end() : verb.start()].strip() if verb and lead else None
