"""Tells closures, notices, consultations and job offers from events.

Hiding a real event is worse than showing a notice, so any word that promises an occasion outweighs the rest.
"""

import re
import unicodedata

_OCCASION = re.compile(
    "まつり|祭|フェス|フェア|コンサート|演奏会|公演|ライブ|上映|展示|[^発進]展(?![開望])|講座|講演|講習|教室|セミナー|"
    "シンポジウム|ワークショップ|体験|見学|ツアー|大会|マルシェ|イベント|おはなし|お話し?会|観察|観望|交流会|カフェ|サロン|"
    "説明会|研修|学習会|勉強会|つどい|集い|ひろば|広場|あそ[びぼ]|遊[びぼ]|参加者|受講|開放|開館します|臨時開館|特別開館|"
    "休館日.?開館|落語|寄席|演劇|朗読|譲渡会"
)
_KINDS = {
    "closure": "休[館園所場室業診校]日?(?![日中]?[のにも](?!お知らせ|ご案内|ついて))|閉[館庁]日|定休日|蔵書点検|"
    "(?:図書|資料|館内|特別)整理(?:日|期間)|(?:利用|使用|営業)(?:休止|停止)|保守点検|^お?休み$",
    "job": "(?:職員|社員|任用|パート(?!ナー)|アルバイト|非常勤|自衛官|自衛隊).{0,12}(?:募集|採用)|"
    "採用(?:試験|選考|情報)|求人(?:情報|募集)",
    "consultation": "相談(?![員役]|会?から)",
    "notice": "納期限?|納付期限|口座振替|入札|パブリック・?コメント|意見(?:募集|公募)|縦覧|通行止|交通規制|"
    "(?:断水|停電)(?:の|予定|$)|(?:委員|推進員|指定管理者|使用者|入居者|事業所|事業者)[のを]?(?:募集|公募)|"
    "台帳の閲覧|(?:免除|奨学金|給付金|手当|補助金|助成金).{0,4}申請|"
    "(?:ごみ|ゴミ|資源物?).{0,6}(?:収集|回収)(?!車)|(?:休日|夜間|時間外|日曜|土曜).{0,8}(?:窓口|開庁|交付|診療|当番)|当番医|"
    "窓口(?:延長|開設)|健康?診査|[健検]診|予防接種|申告(?:受付|期限)",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
_ASIDE = re.compile(r"\([^()]*\)|※.*")
# Here an occasion's word only names the cause, or the place that closes: 展示替えのため休館, 体験学習館の休館日.
_ENDS_IN_CLOSURE = re.compile(
    "(?:(?:のため|に伴[うい]|により)、?|(?:[館場室園]|ひろば)の?)(?:臨時)?(?:休[館園所]日?|(?:利用|使用)[休停]止)"
    "(?:します|のお知らせ|のご案内|について)?$"
)
_CLOSED = re.compile(".{0,30}(?:休館|休園|休業)(?:します|いたします|となります|です)")
_ANNOUNCEMENT = re.compile("(?:お知らせ|ご案内)$")

KINDS = tuple(_KINDS)


def kind_of(name: str, notes: str | None) -> str | None:
    """One of KINDS, or None for a real event. Notes count only where the name says nothing."""
    name = unicodedata.normalize("NFKC", name)
    title = "".join(_ASIDE.sub("", name).split()) or name
    if _ENDS_IN_CLOSURE.search(title):
        return "closure"
    if _OCCASION.search(name):
        return None
    if kind := next((kind for kind, pattern in _PATTERNS.items() if pattern.search(title)), None):
        return kind
    return "closure" if _ANNOUNCEMENT.search(title) and _CLOSED.match(notes or "") else None
