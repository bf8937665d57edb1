"""Spell a line in the symbols that Kokoro was trained on, and find its syllables among them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pypinyin.contrib.tone_convert import to_finals, to_initials

from espnet_bisinger.corpus.demo.text import Line, Word
from espnet_bisinger.corpus.utterance import LabelledSyllable, Segment
from espnet_bisinger.lyrics.phones import VOWELS, Syllable


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


ENGLISH = _table(
    "AA:ɑ AE:æ AH:ʌ AH0:ə AO:ɔ AW:W AY:I EH:ɛ ER:ɜɹ ER0:əɹ EY:A IH:ɪ IY:i OW:O OY:Y UH:ʊ UW:u "
    "B:b CH:ʧ D:d DH:ð F:f G:ɡ HH:h JH:ʤ K:k L:l M:m N:n NG:ŋ P:p R:ɹ S:s SH:ʃ T:t TH:θ V:v "
    "W:w Y:j Z:z ZH:ʒ"
)
STRESS = {"1": "ˈ", "2": "ˌ"}
INITIALS = _table(
    "b:p p:pʰ m:m f:f d:t t:tʰ n:n l:l g:k k:kʰ h:x j:ʨ q:ʨʰ x:ɕ zh:ꭧ ch:ꭧʰ sh:ʂ r:ɻ z:ʦ c:ʦʰ s:s"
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
EARLY_SECONDS = 0.045
"""Kokoro sounds each symbol about this long before its own time for it."""

Piece = tuple[str, int]
"""Symbols, and how many CMU phones they stand for."""


def spell(line: Line) -> str:
    return ", ".join(" ".join(map(_word, clause)) for clause in line) + "."


def label(line: Line, times: Sequence[float]) -> Iterator[LabelledSyllable]:
    """`times` are when each symbol of the spelt line starts. A space goes to the word after it."""
    at = 0
    for clause in line:
        start = times[at]
        for word in clause:
            for syllable, pieces in zip(word.syllables, _pieces(word), strict=True):
                segments = []
                for symbols, phones in pieces:
                    at += len(symbols)
                    span = start - EARLY_SECONDS, times[at] - EARLY_SECONDS
                    segments.append(Segment(span, phones))
                    start = times[at]
                yield LabelledSyllable(syllable, tuple(segments))
            at += len(" ")
        at += len(",")


def _word(word: Word) -> str:
    return "".join(symbols for pieces in _pieces(word) for symbols, _ in pieces)


def _pieces(word: Word) -> list[list[Piece]]:
    """For each syllable: its English phones, or its Mandarin initial and final."""
    if word.language == "zh":
        return list(map(_pinyin, word.reading, word.syllables))
    phones = ((_cmu(phone), 1) for phone in word.reading)
    return [list(islice(phones, len(syllable.phones))) for syllable in word.syllables]


def _cmu(phone: str) -> str:
    return STRESS.get(phone[-1], "") + (ENGLISH.get(phone) or ENGLISH[phone.rstrip("012")])


def _pinyin(reading: str, syllable: Syllable) -> list[Piece]:
    initial, final = to_initials(reading), to_finals(reading)
    if final == "i" and initial in ("zh", "ch", "sh", "r", "z", "c", "s"):
        rime = "ɨ*"
    else:
        rime = "ɔ*" if reading[:-1] == "o" else FINALS[final]
    rime, count = rime.replace("*", TONES[reading[-1]]), len(syllable.phones)
    if not initial:
        return [(rime, count)]
    opening = next(at for at, phone in enumerate(syllable.phones) if phone in VOWELS)
    return [(INITIALS[initial], opening), (rime, count - opening)]
