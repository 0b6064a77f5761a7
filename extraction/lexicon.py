"""The words by which Japanese pages speak of events, places and news. Vocabulary only: no word names a site."""

import re

from extraction.memo import remembered
from extraction.wording import any_of, joined_word_patterns, word_pattern

# In either width: 夏祭り２０２７.
YEAR = r"(?:19|20|１９|２０)\d\d"
# Before 会, these name a body and no meeting.
BODY = "(?:自治|町内|委員|協議|商店|振興|連合|.[協教学町社])"
# Alone, it says which of a series this is, and not of what.
EDITION = re.compile(
    r"(?:第\s?[\d一二三四五六七八九十百]+\s?[回期]|其の.{1,3}|(?i:vol)\.?\s?\d+|(?:没後|生誕)\d+年\W?)$"
)
_OCCASION = any_of(rf"""
    祭 まつり マツリ フェス フェア 大会 教室(?<!\d教室) 講座 講演 講習 講話 講義 研修 セミナー シンポジウム フォーラム
    ワークショップ コンサート リサイタル ライブ(?!ラリ) ライヴ 演奏 公演 上映 映画 演劇 劇場版 寄席 落語 独演 狂言 神楽
    展(?![望開]) 体験 見学 観察 観望 鑑賞 発表会 説明会 相談会 交流 例会 総会 集会(?![所室]) 勉強会 学習会 読書会 茶会
    おはなし お話 読み聞かせ よみきかせ わらべうた 集い つどい の会 ひろば サロン カフェ マルシェ マーケット
    バザー 朝市 の市 縁日 花火 踊り おどり ツアー ウ[ォオ]ー(?:ク|キング) ハイキング ラリー マラソン 駅伝 運動会
    選手権 トーナメント 団体戦 ハッカソン 研究会 リーグ 予選 試合 杯 コンテスト コンクール イベント トーク ショー
    パーティ パレード イルミネーション ライトアップ 工作 づくり 作り 作ろう つくろう 遊ぼう あそぼう 体操 ヨガ
    清掃 訓練 式典 式(?<=[学業園人会彰]式) 大祓 法要 合宿 キャンプ 練習 稽古 記念 周年 開催 会(?<!{BODY}会)$
    売り?出し 即売 コンパ(?!ク) ゼミ(?!ナ)
    live tour fes concert party vol\. night one-?man ワンマン vs(?<!...)\.?\s
""")
# 研修室, 展示ホール and 交流センター are places.
EVENT_WORD = re.compile(rf"{_OCCASION}(?!示?(?:[室場館]|ホール|センター|ルーム|スペース|ハウス|公園))")

# Places

_PLACE = any_of(r"""
    公会堂 能楽堂 研修所 セミナーハウス 庁(?<=[都道府県]庁) 大社 東照宮 参道 棟
    シアター(?<!パネル....)(?<!プロン....)
    ホール 会館 館(?<![休閉開全来入]館) センター プラザ 劇場 スタジアム アリーナ ドーム 球場 競技場 運動場
    武道場 グラウンド グランド 公園 緑地 庭園 動物園 植物園 学校 大学 高校 キャンパス 幼稚園 保育園 こども園
    神社 神宮 八幡宮 天満宮 寺 役所 役場 庁舎 支所 集会所 ホテル ギャラリー スタジオ パーク ビル タワー モール
    商店街 駅 駅[東西南北]口 改札口? 港 海岸 海水浴場 河川敷 河畔 湖畔 キャンプ場 道の駅 の家 の森 の里 教会 城 店
    hall スクール 畔 温泉 アーケード ロータリー バラ園 管理事務所 客殿 大師堂 園庭
    沼(?<=[一-龥]沼) 池(?<=[一-龥]池) 湖(?<=[一-龥]湖) 場(?<=[ァ-ー一-龥]場)(?<![入開来出退登]場) 通り
    室(?<!\D教室) へや 部屋 ルーム 講堂 広場 ロビー ラウンジ ステージ(?<!\dステージ) スペース コーナー フロア
    エントランス 駐車場 校庭 境内 本殿 拝殿 本堂 会場 コート プール 階 f(?<=\df)
    未来館 音楽堂 礼拝堂 神明宮 天文台 アトリウム ホワイエ 屋上 玄関 入口 中庭 デッキ フィールド ヒルズ メッセ 農園
    遊園地? 団地
    コミセン 漁港 登山口 テラス席? 敷地 市街地 遊歩道 河原 の間 保健所 研究所 会議所 出張所 事務所 消防署 病院 arena
    内(?<=[市区町村園]内) 相談所 市街 ボウル
""")
_AROUND = any_of(r"""
    前 内 裏手? 横 [上下]流側? 上 周辺 一帯 付近 跡地? ほか 他 など 等 全[体域館] 沿い 各所 集合
    [\dA-Da-d・～]{1,4}[号番]? \d(?:[・、.]\d){1,3} \d\d?[階FＦ]\s?\S{1,12}(?<![会展座祭])
""")
# Events and people are named so too: ナイトミュージアム, 親子ひろば.
_PLACE_OR_EVENT = any_of(r"""
    ミュージアム プラネタリウム ガーデン 工房 亭 荘 ひろば サロン カフェ 喫茶 スクエア スクリーン チャペル ロッジ
    club cafe bar\b 座(?<![講高星口]座)$ 湯$ 庭$ 蔵$ 邸 殿$ 堂$ 楼$ 浜(?<!横浜)$ 丘$ 芝生 庫$ 前$(?<![午事直名年日]前)
    園$(?<![休開閉入卒]園) の国$ 周辺$
""")
PLACE_WORD = joined_word_patterns([_PLACE, _PLACE_OR_EVENT])
MAY_BE_PLACE = re.compile(rf"(?:{PLACE_WORD.pattern})\s?{_AROUND}?$")
PLACE_ENDING = re.compile(rf"{_PLACE}\s?{_AROUND}?$")
# ギャラリー風 and 下北沢 SHELTER say at their start that they are places.
_MUSIC_DISTRICT = any_of("""
    渋谷 新宿 下北沢 吉祥寺 高円寺 池袋 恵比寿 代官山 六本木 青山 赤坂 横浜 川崎 梅田 心斎橋 難波 なんば 名古屋 神戸
    新代田 三軒茶屋 原宿 表参道 秋葉原 高田馬場 大塚 中野 八王子 町田 堀江 福島 天神 札幌 仙台 京都 福岡
""")
_KIND_OF_HOUSE = any_of("ギャラリー gallery スタジオ シアター ホテル 道の駅 zepp")
PLACE_OPENING = re.compile(
    rf"{_KIND_OF_HOUSE}\s?\S{{1,12}}(?<!へ)$|(?:[一-龥]{{2,4}}[・ ])?{_MUSIC_DISTRICT}\s?[A-Za-z]"
)
# A building that keeps a site of its own, and so is the place of the events on it.
_HOST = any_of("""
    図書館 美術館 博物館 科学館 資料館 記念館 文学館 水族館 公民館 児童館 体育館 会館 ホール 劇場 動物園 植物園
    神社 神宮 市民センター 文化センター コミュニティセンター 交流センター 学習センター
""")
HOST_FACILITY = re.compile(f"{_HOST}$")
ROOM_ALONE = re.compile(
    r"(?:当館|館内|本館|別館|新館)?\s*(?:(?:地下|B)?\d+\s*[階FＦ])?\s*"
    r"(?:[^\s館]{0,7}(?:室|ルーム|コーナー|のへや|の部屋)[\dA-D]?|(?:大|中|小|多目的|視聴覚)?ホール|ロビー|講堂)?"
)
ADDRESS = re.compile(r"〒\s*\d{3}|[\d一二三四五六七八九]丁目|\d番地|[一-龥ぁ-ヶ]\d{1,4}[-－‐−ー]\d")
PHONE = re.compile(r"[0０]\d{1,4}[-－‐−ー(（)）]\d{1,4}[-－‐−ー)）]\d{3,4}")
PRICE = word_pattern(r"¥\s*\d ￥\s*\d \\\s*\d 円(?:(?<=\d円)|(?<=\d\s円)) yen(?:(?<=\dyen)|(?<=\d\syen))")

# Labels

BULLETS = "▽▼◇◆□■○●◎▷▶★☆"
LONGEST_LABEL = 16
_ON_OFFER = any_of("""
    開催 公開 上映 受付 募集 販売 発売 申込み? 申し込み 予約 申込受付 予約受付 参加者募集 チケット[予約受付発販売]*
""")
# A label that a page pins on an event: its state, its audience or its kind. Never a name by itself.
BADGE = word_pattern(rf"""
    new!* 新着 注目 おすすめ オススメ pick\s?up ピックアップ 重要 予告 速報 更新 再掲 追加 必見 pr 協力
    (?:好評|絶賛)?{_ON_OFFER}(?:中|前|予定|終了|開始|締切)!* (?:参加者?|受講[生者])募集
    (?:本日|近日|まもなく|もうすぐ)(?:開催|終了)? 今週末 募集 開催 終了 公演終了 残席\d+
    [開催受付募集申込みは]*終了(?:致|いた)?しました 定員になりました 当日受付
    満員(?:御礼)? 満席 完売(?:御礼)? 残席わずか 残りわずか
    キャンセル待ち sold\s?out!* 締切 締め切りました 定員に達しました
    (?:開催)?(?:中止|延期)(?:しました|します|になりました)? (?:参加費?|入場|観覧)?無料 有料
    (?:事前)?(?:要|不要)?(?:事前)?(?:申込み?|申し込み|予約)(?:制|不要|必要)?
    先着順?(?:\d+[名人組]様?)? 定員\d+[名人組] 抽選 当日券あり 当日参加可 オンライン(?:開催|配信)? ハイブリッド開催
    [雨荒]天(?:決行|中止) [昼夜](?:席|の部) day night 予定 \S{{1,5}}向け
    (?:day|night)\s?time 人気 初開催 (?:追加|再)募集 締切間近 \S{{1,2}}主催
""")
# Badges too, in an element of their own. Typed into a title, they tell one session from another.
TERMS_OF_ENTRY = word_pattern("""
    (?:託児|保育|手話(?:通訳)?|要約筆記|字幕|駐車場|空き|空席|残席|配信|特典)(?:あり|有り?|なし|付き?|わずか)
    (?:当日|親子|子連れ|初心者|見学|飛び入り|途中)(?:参加|入場|入退場)?(?:OK|ＯＫ|可|歓迎) (?:入退?場|参加|出入り)自由
    (?:予約|申込)優先 (?:会員|女性|男性|[市区町]民|初心者|未就学児|[小中高]学生|高校生|親子|大人)(?:限定|対象)
""")
# How far booking has got, typed before or after a name with no brackets.
_STATE = r"[※★☆]?(?:[開催受付募集申込みは]*終了(?:しました)?|(?:(?:申込)?受付|募集|開催)中|予告|新着|注目)[。!！★☆]*"
# Each of the states holds one of these, which are far quicker to seek.
_STATE_WORD = word_pattern("終了 中 予告 新着 注目")
_STATES = re.compile(rf"^{_STATE}\s+(?=\S)|\s{_STATE}$")
_KIND = any_of("""
    イベント 催し物? もよおし 行事 お知らせ 講座 教室 講演会? セミナー 展示会? 展覧会 企画展 特別展 常設展
    コレクション展 ワークショップ コンサート 公演 主催(?:公演|事業)? 共催 貸館 自主事業 音楽 演劇 映画 クラシック
    ポップス 伝統芸能 スポーツ 文化 芸術 アート 産業 防災 舞台 コミュニティ 式典 生涯学習 健康 福祉 子育て 子ども
    こども 教育 観光 くらし 環境 自然 歴史 学び 相談 体験 祭り お祭り まつり グルメ 地域 一般 その他
    event live news info(?:rmation)? exhibition concert sports? music
    (?:[春夏秋冬][季期]|テーマ|特集|ミニ|小)(?:企画展|特別展|展示?)
""")
_PREFECTURE = any_of("""
    北海道 青森 岩手 宮城 秋田 山形 福島 茨城 栃木 群馬 埼玉 千葉 東京 神奈川 新潟 富山 石川 福井 山梨 長野 岐阜
    静岡 愛知 三重 滋賀 京都 大阪 兵庫 奈良 和歌山 鳥取 島根 岡山 広島 山口 徳島 香川 愛媛 高知 福岡 佐賀 長崎
    熊本 大分 宮崎 鹿児島 沖縄 東北 関東 中部 東海 北陸 関西 近畿 中国 四国 九州
""")
KIND = re.compile(rf"{_KIND}(?:\s*[・/／、,&＆]\s*{_KIND})*")
PREFECTURE = re.compile(f"{_PREFECTURE}[都府県]?")
CATEGORY = re.compile(f"{KIND.pattern}|{PREFECTURE.pattern}")
HOLIDAY = word_pattern("""
    元日 (?:成人|建国記念|春分|昭和|みどり|こども|海|山|敬老|秋分|体育|スポーツ|文化|勤労感謝)の日 天皇誕生日
    憲法記念日 振替休日 国民の休日 [祝休]日? 大安 仏滅 友引 先勝 先負 赤口 本日 今日 today
""")


def without_state(text: str) -> str:
    return _STATES.sub("", text) if " " in text and _STATE_WORD.search(text) else text


def may_name_alone(text: str) -> bool:
    """講演会 is a category beside a name, and the name where there is nothing else."""
    return text.endswith(("会", "展", "祭り", "まつり", "コンサート")) and KIND.fullmatch(text) is not None


def is_badge(text: str) -> bool:
    return len(text) <= LONGEST_LABEL and bool(BADGE.fullmatch(text) or TERMS_OF_ENTRY.fullmatch(text))


def is_label(text: str) -> bool:
    """A badge or a kind of event, and nothing more."""
    return len(text) <= LONGEST_LABEL and bool(is_badge(text) or KIND.fullmatch(text))


# A long text that ends in ポスター or 写真 is a title: 「スマホ1台で撮る売れる商品写真」.
_ATTACHMENT = (
    "詳細 詳細情報 詳細ページ 詳細データ 概要 チラシ ちらし フライヤー パンフレット 画像 ホームページ 公式サイト "
    "ポスター(?<!.{12}) 写真(?:(?<!.{12})|(?<=の写真)) 地図"
)
_POINTS_ELSEWHERE = word_pattern(
    r"""
    こちら(?:から|へ|まで|を.{0,8})?\W*$ コチラ(?:から|へ|まで|を.{0,8})?\W*$
    ここをクリック(?:から|へ|まで|を.{0,8})?\W*$ 詳しく くわしく を[見み]る\W*$ もっと[見み]る\W*$ へ戻る に戻る
    一覧へ?\W*$ ウ[ィイ]ンドウで https?:// www\. \.(?i:jpe?g|png|gif)$ © copyright まであと
    に関するお問い?合わ?せ先?\W*$ へ移動(?:する)?$
    """
    + " ".join(rf"{word}[へ表裏面\s\d]*\W*(?<![」』])$" for word in _ATTACHMENT.split())
)
_BUTTON_WORDS = any_of(r"""
    (?:read\s|view\s)?more details? pdf map top home next prev tweet tickets? no\s?image ホーム トップ 印刷 シェア
    ツイート (?:web|メール|電話|チケット)?(?:予約|購入)(?:する|フォーム)? (?:お|参加)?申し?込み?(?:フォーム|書)?
    [前次翌先来]の?(?:[月週日]|ページ)?へ? 上へ 戻る 先頭へ すべて 要項 結果 お気に入り english
    (?:win|lose|draw)\s?\d*\s?-?\s?\d* アクセス プログラム 注意事項 (?:open|start|開場|開演|\W)+(?:tb[ad]|未定)
    関連(?:情報|リンク|イベント|記事)
""")
_BUTTON = re.compile(rf"\W*{_BUTTON_WORDS}\W*$|ページ(?:番号|ID)", re.IGNORECASE)


@remembered
def is_furniture(text: str) -> bool:
    """Words of the page's own: links, buttons and headings that any page may have."""
    return bool(_POINTS_ELSEWHERE.search(text) or _BUTTON.match(text))


# What a schedule writes on a day that has nothing for the public.
_NOTHING_ON = word_pattern(r"""
    \S{0,12}(?:休館|休園|休業|休室|休所|休場|閉館|閉室|閉所|定休|休診|休校)(?:日|情報|期間)? (?:\S{1,16}のため)?お?休み
    開館日? (?:通常|(?i:bar)|バー)営業 通常開館 \S{1,6}点検日? (?:館内|図書|資料|特別)整理(?:日|期間)? メンテナンス
    (?:ホール|全館|終日)?貸し?切り?(?:公演|営業|イベント)? 関係者(?:のみ|限定|貸切) 非公開 予約済み? 空き(?:あり)?
    利用あり
    (?:詳細|内容|公演名)?(?:未定|調整中|準備中|後日発表) (?:イベント|予定|催し|行事|公演)?[はが]?(?:なし|ありません)
    \S{1,12}(?:更新|掲載)(?:しました)? ホールレンタル リハーサル 仕込み?
    関係者(?:のみ|限定)の?(?:ご?利用|催し?物?|行事|公演)(?:あり)? \S{0,16}(?:納期限?|納付期限) \S{0,8}収集(?:日|なし)
    芝生?の?養生 \S{0,24}(?:実施|開催)しません 検索(?:条件|結果) 電話受付(?:のみ)? \S{0,10}ご利用 \S{0,6}の様子
    reserved private closed? off tb[ad] coming soon now planning hall rental
""")
# A timetable lists these before the event itself.
_STEP_OF_BOOKING = re.compile(r"\D{0,6}(?:申込み?|応募|提出|エントリー)(?:受付)?(?:開始|終了|締切|締め切り|期限)日?")
# Whatever comes before, these tell of a closure or a deadline.
_NO_EVENT = any_of("""
    休館 休園 休業 休止 閉庁 お休み 貸し?切り? 断水 締め?切り? 〆切 しめきり 期限 引き?落とし 設営 撤収 当落発表 のため
""")
_ENDS_IN_NO_EVENT = re.compile(f"{_NO_EVENT}[日中]?(?P<verb>です|(?:いた)?します)?$")
_WORD = re.compile(r"\w+")
_ASIDE = re.compile(r"[(（](?<=..).*")
# A name that has said nothing of an event by here never will.
_OPENING_LENGTH = 60


@remembered
def says_nothing_is_on(name: str) -> bool:
    if name.endswith(("（非公開）", "(非公開)")):
        return True
    words = _WORD.findall(_ASIDE.sub("", name[:_OPENING_LENGTH]))
    if words and _STEP_OF_BOOKING.fullmatch(words[-1]) and not EVENT_WORD.search(name):
        return True
    if (ending := _ENDS_IN_NO_EVENT.search("".join(words))) and (ending["verb"] or not EVENT_WORD.search(name)):
        return True
    return bool(words) and all(map(_NOTHING_ON.fullmatch, words))


# The badges of a performer's other engagements, which nobody can go to.
NOT_IN_PERSON = word_pattern("tv radio release magazine media テレビ ラジオ 雑誌 リリース メディア")


# What a heading or a title says of its list

LISTS_EVENTS = word_pattern("""
    イベント 催し 催事 催物 もよおし 行事 祭 まつり 公演 演奏会 コンサート 展覧会 展示 講座 教室 大会 スケジュール
    日程 予定 カレンダー 開催 上映 発表会 おはなし会 event schedule calendar exhibition concert live
""")
HEADS_A_LIST = word_pattern(r"""
    スケジュール\W*$ 一覧\W*$ カレンダー\W*$ 予定表?\W*$ 日程表?\W*$ 情報(?![」』])\W*$ イベントまとめ\W*$ の行事\W*$
    の催し物?\W*$ schedule\W*\d*$
""")
OF_THE_DAY = re.compile(r"\s?の(?:イベント|行事|予定|催し物?)(?:一覧|情報|カレンダー)?$")
LISTS_NEWS = word_pattern(r"""
    ^\W{0,20}(?:重要な|最新の|\S{1,10}からの)?お知らせ おしらせ 新着 ニュース 更新(?:情報|履歴) トピックス 報道
    プレス リリース ブログ コラム 日記 (?:最近|最新|関連|注目|人気|特集)の?(?:記事|投稿) 活動報告 沿革 年表 [略経]歴
    あゆみ バックナンバー アーカイブ news topics what.?s\snew blog press history recent
""")
LISTS_BUSINESS = word_pattern("""
    入札 プロポーザル 公告 業務委託 企画提案 調達 契約 採用 求人 収容(?<![名人席]収容)(?!人[数員]) 迷子 迷い
    保護.{0,5}[犬猫] 収集 ごみ 当番医 当番薬局 納期 会議録 議事録 診療 休診 早見表 [断停][水電] 通行止 工事 運休 不審者
    出没 火災 被害 障害情報 メンテナンス 利用規約 プライバシー 会社概要 沿革 任用 (?:職員|スタッフ|社員)の?募集
    パブリックコメント 意見の?募集 縦覧 指定管理 補助金 給付金 助成金 入試日程 出願 新刊 discography 選挙 奨学金
    メディア(?:出演|掲載|情報) 目撃 献立 こんだて 給食 時刻表 運[航行](?:予定|状況|日|カレンダー) 巡回(?:予定|日程)
    窓口$ 停止 改[定正] 長の(?:動き|公務|動静)
""")
# An event's own page may have such a section too, so these words speak only against a list.
LISTS_BACKGROUND = word_pattern("コメント 口コミ 年譜 業績 論文 手続")
LISTS_CLOSURES = word_pattern(
    "休[館園業所止室場] 閉[室場] 開館(?:時間|日|カレンダー) 営業(?:時間|日|カレンダー) 蔵書点検"
)
NOTICE_WORDING = word_pattern(r"""
    について お知らせ のお願い しました 掲載 更新 公表 発行 刊行 発売 販売 募集 変更 休[館業止] 結果 報告
    リニューアル に関する 号(?<=\d号)
""")
LISTS_OTHERS = word_pattern(
    "関連 周辺 近く 他の ほかの おすすめ オススメ ランキング こちらも こんな related recommend other"
)
# The verb with which a sentence invites its reader.
WILL_HOLD = any_of(r"""
    (?:開催|実施|斎行|執行|厳修|上演|お勤め)(?:いた|致|され)?し?ます
    (?:執り)?行(?:い|われ|ない)ます 開(?:き|かれ)ます
""")
INVITES = re.compile(f"開催|{WILL_HOLD}")
ENDS_AS_NEWS = word_pattern(r"ます\W*$ ませんか\W*$ お知らせ\W*$ おしらせ\W*$ ご案内\W*$")
# What a headline says after its event's name.
ANNOUNCES = any_of(rf"""
    [をが](?:\d+月\d+日[^に]{{0,8}}に)?{WILL_HOLD} (?<![もに])を?やります
    [はを](?:以下|下記|次)の(?:とおり|通り){WILL_HOLD} \s{WILL_HOLD} に(?:出演|出場|出展|出店)します
    の(?:参加者|受講[生者])を募集(?:します|しています) に(?:参加|ご参加)(?:し(?:てみ)?ませんか|ください)
""")
OFFERS_DETAILS = word_pattern("詳しく くわしく 詳細 more detail")
NOT_AN_INVITATION = word_pattern("""
    ました 報告 結果 様子 レポート 休[館業止] 休み(?<![春夏冬]休み) 中止 延期 変更 放送 掲載 発売 販売 締め?切 規制
    閉[場室館鎖] 開花
""")
