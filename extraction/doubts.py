"""Reasons for a person to look at an event, in the words that an editor reads."""

from enum import StrEnum


class Doubt(StrEnum):
    VAGUE_DAY = "日にちが特定されていません"
    TENTATIVE = "予定の日程です"
    DOUBTFUL_YEAR = "年が不確かです"
    DOUBTFUL_MONTH = "月が不確かです"
    WRONG_WEEKDAY = "曜日が日付と合いません"
    OPEN_START = "開始日の記載がありません"
    OPEN_END = "終了日の記載がありません"
    UNREAD_EXCEPTION = "開催しない日があります"
    CUT_SHORT = "日程が多く、一部だけを載せています"
