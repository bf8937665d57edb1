"""Stage 1's choices: which corpora are trained on, and with which adaptations."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from espnet_bisinger.corpus.demo import speak_demo
from espnet_bisinger.corpus.load import Corpus, combine, prepare_items
from espnet_bisinger.corpus.readers import read_items
from espnet_bisinger.corpus.rehearsal import rehearse
from espnet_bisinger.corpus.speech import Speech, align_speech
from espnet_bisinger.corpus.spoken import pitch_shifted, speech_utterances
from espnet_bisinger.corpus.stand_ins import sing_one_language
from espnet_bisinger.corpus.stretch import pseudo_sing
from espnet_bisinger.corpus.systems import Mix
from espnet_bisinger.corpus.timing import AlignerName, Split
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import Registry
from espnet_bisinger.parallel import parallel_map

SMOKE_ITEMS = 12
SMOKE_LINES = 4
SYNTHETIC = "seeded dictionary words spoken by Kokoro-82M (hexgrad, Apache-2.0)"

Convert = Callable[[Sequence[Utterance], Sequence[Utterance]], list[Utterance]]
"""Every source utterance in the voice of every singer among the targets."""


@dataclass(frozen=True)
class DataConfig:
    """Sizes are lines for each demo singer. conf/data.yaml explains them."""

    demo: dict[str, int]
    melodies: int
    stand_ins: dict[str, dict[str, int]] = field(default_factory=dict)
    rehearsed_lines: int = 0

    def __post_init__(self) -> None:
        counts = [("melodies", self.melodies), ("rehearsed_lines", self.rehearsed_lines)]
        for lines in (self.demo, *self.stand_ins.values()):
            counts += lines.items()
        for name, count in counts:
            if not isinstance(count, int) or count < 0:
                raise InputError(f"{name} must be a whole number, not {count!r}")


@dataclass
class Assembler:
    """Gathers utterances, noting where they came from and what was left out.

    `cache` keeps what is slow to make from run to run; `folder` takes the audio of this run.
    """

    config: DataConfig
    cache: Path
    voices: Path
    folder: Path
    aligner: AlignerName
    smoke: bool
    jobs: int
    registry: Registry | None = None
    origins: list[str] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    notices: list[tuple[str, str]] = field(default_factory=list)

    def demo(self) -> list[Utterance]:
        if not self.config.melodies:
            raise InputError("the data config has 0 melodies, and the demo needs at least 1")
        self.origins.append(f"Synthetic audio: {SYNTHETIC}, stretched onto random melodies.")
        return self._stretched(self._demo_speech(self.config.demo))

    def corpora(self, sources: Sequence[tuple[str, Path]]) -> list[Utterance]:
        """All the singing, and the speech both as it is and in both kinds of pseudo-singing."""
        sources = list(dict.fromkeys(sources))  # Given twice, its names would collide.
        corpus = combine(self._load(kind, path, "proportional") for kind, path in sources)
        self._note(sources)
        return (
            corpus.utterances + self._spoken(corpus.speech, True) + self._stretched(corpus.speech)
        )

    def system(
        self, mix: Mix, sources: Sequence[tuple[str, Path]], convert: Convert
    ) -> list[Utterance]:
        """Each corpus takes the role that its contents suit; a stand-in takes any role left."""
        loaded = {source: self._load(*source, mix.split) for source in sources}

        def real(role: str) -> Corpus:
            cast = [source for source, corpus in loaded.items() if _role(corpus) == role]
            self._note(cast)
            return combine(loaded[source] for source in cast)

        mandarin = real("zh").utterances or self._singing_stand_in("zh", mix.split)
        utterances = list(mandarin)
        if mix.english != "none":
            english = real("en").utterances or self._singing_stand_in("en", mix.split)
            utterances += convert(english, mandarin) if mix.english == "converted" else english
        if mix.speech != "none":
            speech = real("speech").speech or self._stand_in_speech("speech")
            utterances += self._spoken(speech, mix.speech == "shifted")
        return utterances

    def rehearsal(self, voice: Path) -> list[Utterance]:
        lines = SMOKE_LINES if self.smoke else self.config.rehearsed_lines
        self.origins.append("Its starting voice's own singing of seeded dictionary words.")
        return self._each(partial(rehearse, voice=voice), range(lines), "Rehearsing")

    def _load(self, kind: str, path: Path, split: Split) -> Corpus:
        items = read_items(kind, path, self.registry)[: SMOKE_ITEMS if self.smoke else None]
        corpus = prepare_items(items, path, self.cache / "corpora", self.jobs, split, self.aligner)
        self.left_out += corpus.left_out
        self.notices += corpus.notices
        return corpus

    def _note(self, sources: Sequence[tuple[str, Path]]) -> None:
        self.origins += [
            f"The {kind} corpus {path.name}, on its own terms." for kind, path in sources
        ]

    def _demo_speech(self, lines: Mapping[str, int]) -> list[Speech]:
        lines = dict.fromkeys(lines, SMOKE_LINES) if self.smoke else lines
        if not any(lines.values()):
            raise InputError("the data config gives no singer a line to speak")
        recordings = speak_demo(lines, self.cache / "speech", self.voices, self.jobs)
        return align_speech(recordings, self.cache / "analysis", self.jobs)

    def _stand_in_speech(self, role: str) -> list[Speech]:
        if role not in self.config.stand_ins:
            raise InputError(f"there is no {role} corpus, and the data config has no stand-in")
        self.origins.append(f"A synthetic stand-in for the {role} corpus: {SYNTHETIC}.")
        return self._demo_speech(self.config.stand_ins[role])

    def _singing_stand_in(self, language: str, split: Split) -> list[Utterance]:
        sing = partial(sing_one_language, language=language, melodies=1, split=split)
        return self._each(sing, self._stand_in_speech(language), "Pseudo-singing")

    def _stretched(self, speech: Sequence[Speech]) -> list[Utterance]:
        sing = partial(pseudo_sing, melodies=self.config.melodies)
        return self._each(sing, speech, "Pseudo-singing")

    def _spoken(self, speech: Sequence[Speech], shifted: bool) -> list[Utterance]:
        plain = self._each(speech_utterances, speech, "Notes for speech")
        return plain + (self._each(pitch_shifted, speech, "Shifting pitch") if shifted else [])

    def _each(
        self, make: Callable[..., list[Utterance]], items: Sequence[Any], label: str
    ) -> list[Utterance]:
        if not items:
            return []
        made = parallel_map(partial(make, folder=self.folder), items, self.jobs, label)
        return [utterance for utterances in made for utterance in utterances]


def _role(corpus: Corpus) -> str:
    languages = Counter(beat.language for each in corpus.utterances for beat in each.beats)
    return max(languages, key=languages.__getitem__, default="speech")
