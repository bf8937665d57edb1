"""Pinyin syllables as CMU phones (paper 3.2). No two syllables share a sequence."""

import re
import unicodedata
from functools import lru_cache

from espnet_bisinger.lyrics.phones import VOWELS, Syllable

SYLLABLES = tuple(
    """
    a ai an ang ao ba bai ban bang bao bei ben beng bi bian biang biao bie bin bing bo bong bu ca
    cai can cang cao ce cei cen ceng cha chai chan chang chao che chen cheng chi chong chou chu chua
    chuai chuan chuang chui chun chuo ci cong cou cu cuan cui cun cuo da dai dan dang dao de dei den
    deng di dia dian diao die din ding diu dong dou du duan dui dun duo e ei en eng er fa fan fang
    fei fen feng fiao fo fou fu ga gai gan gang gao ge gei gen geng gong gou gu gua guai guan guang
    gui gun guo ha hai han hang hao he hei hen heng hm hng hong hou hu hua huai huan huang hui hun
    huo ji jia jian jiang jiao jie jin jing jiong jiu ju juan jue jun ka kai kan kang kao ke kei ken
    keng kong kou ku kua kuai kuan kuang kui kun kuo la lai lan lang lao le lei len leng li lia lian
    liang liao lie lin ling liu lo long lou lu luan lun luo lv lve m ma mai man mang mao me mei men
    meng mi mian miao mie min ming miu mo mou mu n na nai nan nang nao ne nei nen neng ng ni nia
    nian niang niao nie nin ning niu nong nou nu nuan nun nuo nv nve o ou pa pai pan pang pao pei
    pen peng pi pian piao pie pin ping po pou pu qi qia qian qiang qiao qie qin qing qiong qiu qu
    quan que qun ran rang rao re ren reng ri rong rou ru rua ruan rui run ruo sa sai san sang sao se
    sen seng sha shai shan shang shao she shei shen sheng shi shou shu shua shuai shuan shuang shui
    shun shuo si song sou su suan sui sun suo ta tai tan tang tao te tei teng ti tian tiao tie ting
    tong tou tu tuan tui tun tuo wa wai wan wang wei wen weng wo wong wu xi xia xian xiang xiao xie
    xin xing xiong xiu xu xuan xue xun ya yan yang yao ye yi yin ying yo yong you yu yuan yue yun za
    zai zan zang zao ze zei zen zeng zha zhai zhan zhang zhao zhe zhei zhen zheng zhi zhong zhou zhu
    zhua zhuai zhuan zhuang zhui zhun zhuo zi zong zou zu zuan zui zun zuo ê
    """.split()
)
"""Every toneless syllable, sorted, with v for ü."""

# fmt: off
_INITIALS = {
    "b": "B", "p": "P", "m": "M", "f": "F", "d": "D", "t": "T", "n": "N", "l": "L",
    "g": "G", "k": "K", "h": "HH", "j": "JH", "q": "CH", "x": "SH",
    "zh": "JH", "ch": "CH", "sh": "SH", "r": "R", "z": "Z", "c": "T S", "s": "S",
    "y": "Y", "w": "W", "": "",
}
_FINALS = {
    "a": "AA", "o": "AO", "e": "ER", "ê": "EH", "er": "ER R",
    "ai": "AY", "ei": "EY", "ao": "AW", "ou": "OW",
    "an": "AE N", "en": "AH N", "ang": "AE NG", "eng": "AH NG", "ong": "OW NG",
    "i": "IY", "ia": "IY AA", "ie": "IY EH", "iao": "IY AW", "iu": "IY OW",
    "ian": "IY EH N", "in": "IY N", "iang": "IY AE NG", "ing": "IY NG", "iong": "IY OW NG",
    "u": "UW", "ua": "UW AA", "uo": "UW AO", "uai": "UW AY", "ui": "UW IY",
    "uan": "UW AE N", "un": "UW AH N", "uang": "UW AE NG",
    "v": "UH", "ve": "UH EH", "van": "UH EH N", "vn": "UH N",
}
_IRREGULAR = {
    "ye": "Y EH", "yan": "Y EH N",
    "m": "M", "n": "N", "ng": "NG", "hm": "HH M", "hng": "HH NG",
}
# fmt: on
_BEFORE_R = {"AE": "AA", "AY": "AA", "AH": "ER", "EY": "ER", "IH": "ER"}
# Pinyin puts an apostrophe before a vowel that opens a syllable, and hums stand alone.
_CONSONANT, _VOWEL = "[b-df-hj-np-tw-zB-DF-HJ-NP-TW-Z]", "[aeiouvAEIOUVÀ-ɏ]"
_OPENING = f"[zcsZCS]?{_CONSONANT}{_VOWEL}"
_SYLLABLE = re.compile(rf"(?:{_OPENING}|{_VOWEL})(?:(?!{_OPENING})[^'\s])*+|[^'\s]+")
_KNOWN = frozenset(SYLLABLES)
_TONE_MARK = re.compile("[\u0304\u0301\u030c\u0300]")


def syllable(pinyin: str) -> Syllable:
    """Read `lü`, `lv4`, `nuǎn` or the r-coloured `huar`; raise ValueError for anything else."""
    if not is_syllable(pinyin):
        raise ValueError(f"{pinyin!r} is not a pinyin syllable")
    spelling = toneless(pinyin)
    if spelling not in _KNOWN:
        return r_coloured(syllable(spelling[:-1]))
    return from_phones(tuple(_phones(spelling).split()))


def from_phones(phones: tuple[str, ...]) -> Syllable:
    """One syllable, however many vowels it has: those before the last are glides."""
    vowels = [index for index, phone in enumerate(phones) if phone in VOWELS]
    return Syllable(phones, vowels[-1] if vowels else len(phones) - 1, "zh")


@lru_cache(maxsize=8192)
def is_syllable(pinyin: str) -> bool:
    spelling = toneless(pinyin)
    return spelling in _KNOWN or (
        spelling.removesuffix("r") in _KNOWN and re.search("[aeiouv]n?g?r$", spelling) is not None
    )


def split(word: str) -> list[str]:
    """The syllables of `nǐhǎo`, `xi'an` or `ni3 hao3`; none if the word is not pinyin."""
    spellings = _SYLLABLE.findall(word)
    return spellings if all(map(is_syllable, spellings)) else []


def toneless(pinyin: str) -> str:
    """The spelling that `SYLLABLES` uses: `Lǜ`, `lu:4` and `lv` are all `lv`."""
    unmarked = _TONE_MARK.sub("", unicodedata.normalize("NFD", pinyin.lower()))
    spelling = re.sub("[0-5]$", "", unicodedata.normalize("NFC", unmarked))
    spelling = re.sub("ü|u:|(?<=[ln])u(?=e)", "v", spelling)
    return re.sub("(?<=[jqxy])v", "u", spelling)


def r_coloured(plain: Syllable) -> Syllable:
    """Erhua: R takes the place of the closing nasal or glide, and the vowel opens to meet it."""
    vowel, *closing = plain.phones[plain.nucleus :]
    vowel = "AA" if (vowel, closing) == ("EH", ["N"]) else _BEFORE_R.get(vowel, vowel)
    return Syllable((*plain.phones[: plain.nucleus], vowel, "R"), plain.nucleus, plain.language)


def _phones(spelling: str) -> str:
    if spelling in _IRREGULAR:
        return _IRREGULAR[spelling]
    initial = next(start for start in (spelling[:2], spelling[:1], "") if start in _INITIALS)
    final = spelling.removeprefix(initial)
    if final == "i" and initial in ("zh", "ch", "sh", "r", "z", "c", "s"):
        return f"{_INITIALS[initial]} IH"
    if final.startswith("u") and initial in ("j", "q", "x", "y"):  # ü is written without its dots
        final = "v" + final[1:]
    return f"{_INITIALS[initial]} {_FINALS[final]}"
