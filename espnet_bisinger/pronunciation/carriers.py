"""Carrier sentences, drawn from a small grammar. They are well formed, and mean nothing."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.mei import Script
from espnet_bisinger.pronunciation.notation import phrases, plain_kana

PARTICLES = "が が が を を を に に は は は の の も で と へ から まで には では や".split()
COPULAS = "です。 です。 でした。 ですか？ ですね。 だ。 だった。 でしょう。".split()
TIMES = "今日 明日 昨日 今 朝 夜 毎日 今年 去年 来年 最近 今度 午後 昔 全部 全員 世界".split()
PRONOUNS = "私 僕 あなた 彼 彼女 みんな これ それ あれ ここ そこ どこ 誰 日本 東京 天気".split()
ADJECTIVES = """いい 多い 悪い 高い 新しい 強い 面白い 難しい 楽しい 嬉しい 少ない 近い 長い
若い 大きい 美しい 早い 正しい 小さい 安い 古い おいしい 優しい 深い 寒い 暑い 白い 赤い 青い 黒い
忙しい 明るい 遠い 広い 甘い かわいい""".split()
_POINTERS = "この その あの どの そんな こんな 大きな 小さな 好きな 大切な きれいな".split()
_ADVERBS = "もう よく すぐ もっと 少し いつも ずっと とても まだ きっと ゆっくり たくさん".split()
_OPENERS = """はい いいえ でも そして しかし だから また さて こんにちは こんばんは すみません
おはようございます ありがとうございます さようなら""".split()
_VOWEL_STEMS = """見 出 食べ 考え 見え 調べ 教え 始め 忘れ 覚え 開け 借り 決め 届け 見せ 続け
でき 集め""".split()
_CONSONANT_STEMS = """思う 言う 使う 買う 会う 歌う もらう 書く 聞く 歩く 働く 置く 泳ぐ 話す 探す
出す 持つ 待つ 立つ 遊ぶ 呼ぶ 選ぶ 読む 飲む 住む 作る 取る 帰る 走る 知る 渡る 売る 乗る 入る 降る
分かる なる 変わる 終わる""".split()
_ENDINGS = {
    "う": ("い", "わ", "って"),
    "く": ("き", "か", "いて"),
    "ぐ": ("ぎ", "が", "いで"),
    "す": ("し", "さ", "して"),
    "つ": ("ち", "た", "って"),
    "ぶ": ("び", "ば", "んで"),
    "む": ("み", "ま", "んで"),
    "る": ("り", "ら", "って"),
}
_VERBS = [
    ("する", "し", "し", "して"),
    ("行く", "行き", "行か", "行って"),
    ("ある", "あり", "", "あって"),
    ("いる", "い", "い", "いて"),
    ("来る", "来", "来", "来て"),
] * 3
"""Each as in the dictionary, before ます, before ない, and in its て form."""
_VERBS += [(f"{stem}る", stem, stem, f"{stem}て") for stem in _VOWEL_STEMS]
_VERBS += [
    (verb, verb[:-1] + polite, verb[:-1] + negative, verb[:-1] + linking)
    for verb in _CONSONANT_STEMS
    for polite, negative, linking in [_ENDINGS[verb[-1]]]
]


@dataclass(frozen=True)
class Word:
    text: str
    reading: str

    @property
    def kana(self) -> str:
        return plain_kana(self.reading)

    @property
    def accent_type(self) -> str:
        return phrases(self.reading)[-1].accent_type


@dataclass(frozen=True)
class Carrier:
    """A sentence with a gap for a noun. A particle or the copula follows it, for odaka's fall."""

    before: Script
    after: Script

    def text(self, written: str) -> str:
        return self.before.text + written + self.after.text

    def script(self, word: Word) -> Script:
        return self.before + mei.noun(word.text, word.reading) + self.after


def function_words() -> list[Word]:
    """What the grammar itself may say, apart from particles and inflected verbs."""
    texts = [*TIMES, *PRONOUNS, *ADJECTIVES, *_POINTERS, *_ADVERBS, *_OPENERS]
    texts += [form for verb in _VERBS for form in verb[:2]]
    return [Word(text, mei.dictionary_reading(text)) for text in texts]


def draw_carrier(rng: random.Random, nouns: int, next_word: Callable[[], Word]) -> Carrier:
    """`nouns` counts the gap. `next_word` supplies the others."""
    opening = Script()
    if rng.random() < 0.12:
        opening = mei.own_phrase(rng.choice(_OPENERS + TIMES) + "、")
    if rng.random() < 0.15:
        opening += mei.own_phrase(rng.choice(PRONOUNS + TIMES) + rng.choice(PARTICLES))
    gap, halves = rng.randrange(nouns), [opening]
    for index in range(nouns):
        if rng.random() < 0.12:
            halves[-1] += mei.own_phrase(rng.choice(ADJECTIVES + _POINTERS))
        quoted = rng.random() < 0.1  # Mei would pause at the brackets, so she is not shown them.
        halves[-1] += Script("「" * quoted)
        if index == gap:
            halves.append(Script())
        else:
            word = next_word()
            halves[-1] += mei.noun(word.text, word.reading)
        halves[-1] += Script("」" * quoted) + _sequel(rng, last=index == nouns - 1)
    return Carrier(*halves)


def _sequel(rng: random.Random, last: bool) -> Script:
    if last and rng.random() < 0.2:
        return mei.after_noun(rng.choice(COPULAS))
    particle = rng.choice(PARTICLES)
    if not last:
        return mei.after_noun(particle + "、" * (particle != "の" and rng.random() < 0.08))
    adverb = mei.own_phrase(rng.choice(_ADVERBS)) if rng.random() < 0.12 else Script()
    return mei.after_noun(particle.replace("の", "を")) + adverb + mei.own_phrase(_predicate(rng))


def _predicate(rng: random.Random) -> str:
    if rng.random() < 0.15:
        return rng.choice(ADJECTIVES) + rng.choice(["。", "です。", "ですね。", "ですか？"])
    plain, polite, negative, linking = rng.choice(_VERBS)
    past = linking[:-1] + {"て": "た", "で": "だ"}[linking[-1]]
    forms = [f"{form}。" for form in (plain, plain, past, past, f"{negative}ない")]
    forms += [polite + end for end in "ます。 ます。 ました。 ません。 ますか？ たい。".split()]
    return rng.choice([*forms, f"{linking}います。", f"{linking}ください。"])
