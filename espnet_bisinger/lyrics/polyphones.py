"""The pinyin of Chinese characters in context.

The first of these that has an answer decides: pypinyin's dictionary of words, rules for the
everyday grammar of songs, g2pM's network, and the character's commonest reading.
"""

import re
from collections.abc import Iterator
from functools import cache

from g2pM import G2pM
from opencc import OpenCC
from pypinyin.contrib.tone_convert import to_tone3
from pypinyin.phrases_dict import phrases_dict
from pypinyin.pinyin_dict import pinyin_dict

_LONGEST_WORD = 8

# Dictionary words that in a song are nearly always two words side by side: 牵着 手, 心里 长.
_FALSE_WORDS = frozenset(
    "都会 着手 着眼 着地 着花 落了 里长 同行 一行 了了 得了 到了 的当 的的 中的 不的".split()
)

# The network learned from an encyclopaedia, where 弹 is a bomb and 藏 is Tibet. Each pattern
# matches one character, and the first to match it decides.
_RULES = (
    ("(?<=..)(?<![大土天满遍一原此这那各之的本外当异两落在倒了着某该等])"
     "(?<![雪草田山林湖谷圣墓营基内产高平荒空余境阵领属])"
     "地(?![上下里面方球点带区图铁平板底位理质形名处段表的和与是为])(?=[一-鿿])", "de5"),
    ("地", "di4"),
    ("(?<=[我你他她们还总就都也可必非])得(?![到不了以知分意失名出])(?=.)", "dei3"),
    ("(?<=[爱笑哭走跑飞活过唱说想看听来变长伤痛开睡忘做写跳吹醉美舍记懂觉显])"
     "得(?![到以知分奖名])", "de5"),
    ("(?<=[睡找摸猜够见点用管犯][不得])着|(?<=[睡点])着(?=了)", "zhao2"),
    ("(?<=[忘受少免走逃跑躲改]得)了|(?<=不)了", "liao3"),
    ("(?<=[很多么太更最好漫悠细修越样不又的夜路情])长(?![大出满成高])", "chang2"),
    ("长(?=[大出满成高着得在了])", "zhang3"),
    ("长(?=[长夜路街河空风相发裙歌叹眠亭留廊堤])", "chang2"),
    ("(?<=[偿归奉退交送])还|还(?=不[清起完]|[给清债了])"
     "|(?<=[把欠].)还(?=[你我他她])|(?<=[不难未复要])还$", "huan2"),
    ("(?<=[一两几三千万字成])行(?![人动为走程驶政李者星])", "hang2"),
    ("(?<=[一万千几九双])重(?![要大])"
     "|重(?=[来回逢新复温演现生返播聚写拾头叠归游燃启唱走遇])", "chong2"),
    ("(?<=[很太多么更最好沉越不轻])重", "zhong4"),
    ("(?<=[睡午])觉|(?<=睡[个好一了])觉|(?<=睡[个了一][好一个大懒])觉", "jiao4"),
    ("(?<![子炮炸导核枪飞榴中实流氢装])弹(?![药头道壳匣孔幕丸])", "tan2"),
    ("(?<![西青川宝])藏(?![族语文区传獒南北羚])", "cang2"),
    ("(?<=[奏配弦声器])乐(?![观意趣])|乐(?=[声章曲器队谱手团坛音])", "yue4"),
    ("(?<![关联体派星河水语])系(?=[上着紧好住])", "ji4"),
    ("(?<=[细倒数])数|(?<![无次岁分人多少函参指常变系代])数(?=[着不一]|星星|到)", "shu3"),
    ("(?<![这那一各种每某多两几各物品人变亚本该])种(?=[下着在满了]|一[棵朵颗])", "zhong4"),
    ("(?<=[今一])朝|朝(?=[露霞夕])", "zhao1"),
    ("弄(?![堂巷])", "nong4"),
    ("嗯", "n2"),
    ("[妳祢袮]", "ni3"),
    ("[哦喔]", "o5"),
    ("什", "shen2"),
)  # fmt: skip

# Traditional text writes 著 for 着 as well, and OpenCC leaves it alone.
_PARTICLE_ZHU = re.compile("(?<![显土名原巨专编论卓昭所合译遗撰])著(?![名作称者述书有录])")


def pinyin_of(phrase: str) -> list[str | None]:
    """One reading with its tone digit for each character, or None if it has none."""
    text = _PARTICLE_ZHU.sub("着", simplified(phrase)).replace("甚么", "什么")
    decided = {
        match.start(): reading
        for pattern, reading in reversed(_RULES)
        for match in re.finditer(pattern, text)
    } | dict(_in_words(text))
    predicted = _network()(text, char_split=True)
    return [
        decided.get(at) or _possible(char, predicted[at].replace("u:", "v")) or _commonest(written)
        for at, (char, written) in enumerate(zip(text, phrase, strict=True))
    ]


def simplified(text: str) -> str:
    return _simplifier().convert(text)


def _in_words(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while start < len(text):
        candidates = (text[start : start + size] for size in range(_LONGEST_WORD, 1, -1))
        word = next((w for w in candidates if w in phrases_dict and w not in _FALSE_WORDS), "")
        for at, readings in enumerate(phrases_dict.get(word, ()), start):
            yield at, _numbered(readings[0])
        start += len(word) or 1


def _possible(char: str, prediction: str) -> str | None:
    # For a character that it never saw in training, the network answers with another's reading.
    if prediction in _readings(char) and len(_network().cedict.get(char, ())) > 1:
        return prediction
    return _commonest(char)


def _commonest(char: str) -> str | None:
    return next(iter(_readings(char)), None)


@cache
def _readings(char: str) -> list[str]:
    return [_numbered(reading) for reading in pinyin_dict.get(ord(char), "").split(",") if reading]


@cache
def _numbered(reading: str) -> str:
    return to_tone3(reading, neutral_tone_with_five=True)


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


@cache
def _network() -> G2pM:
    return G2pM()
