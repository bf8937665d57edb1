"""Spell a line in the symbols that Kokoro was trained on."""

from pypinyin.contrib.tone_convert import to_finals, to_initials

from espnet_bisinger.corpus.demo.text import Line, Word


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


ENGLISH = _table(
    "AA:ɑ AE:æ AH:ʌ AH0:ə AO:ɔ AW:W AY:I EH:ɛ ER:ɜɹ ER0:əɹ EY:A IH:ɪ IY:i OW:O OY:Y UH:ʊ UW:u "
    "B:b CH:ʧ D:d DH:ð F:f G:ɡ HH:h JH:ʤ K:k L:l M:m N:n NG:ŋ P:p R:ɹ S:s SH:ʃ T:t TH:θ V:v "
    "W:w Y:j Z:z ZH:ʒ"
)
STRESS = {"1": "ˈ", "2": "ˌ"}
INITIALS = _table(
    ": b:p p:pʰ m:m f:f d:t t:tʰ n:n l:l g:k k:kʰ h:x j:ʨ q:ʨʰ x:ɕ zh:ꭧ ch:ꭧʰ sh:ʂ r:ɻ z:ʦ c:ʦʰ s:s"
)
FINALS = _table(
    "a:a* o:wo* e:ɤ* er:ɚ* ai:ai* ei:ei* ao:au* ou:ou* an:a*n en:ə*n ang:a*ŋ eng:ə*ŋ ong:ʊ*ŋ "
    "i:i* ia:ja* ie:je* iao:jau* iou:jou* ian:jɛ*n in:i*n iang:ja*ŋ ing:i*ŋ iong:jʊ*ŋ "
    "u:u* ua:wa* uo:wo* uai:wai* uei:wei* uan:wa*n uen:wə*n uang:wa*ŋ ueng:wə*ŋ "
    "v:y* ve:ɥe* van:ɥɛ*n vn:y*n"
)
"""The star marks the place of the tone."""
TONES = {"1": "→", "2": "↗", "3": "→", "4": "↘", "5": "→"}
"""The third tone creaks and the neutral one is swallowed; the level tone stretches well."""


def spell(line: Line) -> str:
    return ", ".join(" ".join(map(_word, clause)) for clause in line) + "."


def _word(word: Word) -> str:
    if word.language == "zh":
        return "".join(map(_pinyin, word.reading))
    return "".join(map(_cmu, word.reading))


def _cmu(phone: str) -> str:
    return STRESS.get(phone[-1], "") + (ENGLISH.get(phone) or ENGLISH[phone.rstrip("012")])


def _pinyin(syllable: str) -> str:
    initial, final = to_initials(syllable), to_finals(syllable)
    if final == "i" and initial in ("zh", "ch", "sh", "r", "z", "c", "s"):
        rime = "ɨ*"
    else:
        rime = "ɔ*" if syllable[:-1] == "o" else FINALS[final]
    return INITIALS[initial] + rime.replace("*", TONES[syllable[-1]])
