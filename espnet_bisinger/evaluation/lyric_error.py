"""How much of the lyrics Whisper hears: errors in words and toneless pinyin syllables."""

import re
import sys
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import jiwer
import numpy as np
import opencc
import pypinyin
import torch
import transformers
from num2words import num2words
from tqdm import tqdm

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.tokens import normalised
from espnet_bisinger.models.layers import has_fast_bfloat16

RATE = 16_000
LONGEST_CLIP = 30 * RATE
PAUSE = RATE // 10
LONGEST_TRANSCRIPT = 400
_SIMPLIFIED = opencc.OpenCC("t2s")
_UMLAUT = re.compile("(?<=[ln])u\u0308")
_ACCENT = re.compile("[\u0300-\u036f]")
_TOKEN = re.compile(r"[\u4e00-\u9fff]+|[^\W_\u4e00-\u9fff]+(?:'[a-z]+)?")


@dataclass(frozen=True)
class Clip:
    """Up to 30 s of samples at `RATE`, in one language.

    `most_tokens` ends a transcript in which Whisper repeats a word without end, as noise makes it.
    """

    samples: np.ndarray
    language: str
    most_tokens: int = 48


def cut_clips(samples: np.ndarray, languages: Sequence[tuple[float, str]], text: str) -> list[Clip]:
    """`languages` gives the second at which each starts. The first also takes what precedes it."""
    runs = np.split(samples, [round(start * RATE) for start, _ in languages[1:]])
    return [
        Clip(piece, language, min(8 + 4 * len(tokens(text)), LONGEST_TRANSCRIPT))
        for run, (_, language) in zip(runs, languages, strict=True)
        for piece in _pieces(run)
        if piece.any()
    ]


def _pieces(samples: np.ndarray) -> Iterator[np.ndarray]:
    """Whisper ignores what follows 30 s, so cut at the quietest moment of each second half."""
    while len(samples) > LONGEST_CLIP:
        levels = samples[LONGEST_CLIP // 2 : LONGEST_CLIP].reshape(-1, PAUSE).std(axis=1)
        cut = LONGEST_CLIP // 2 + int(levels.argmin()) * PAUSE + PAUSE // 2
        yield samples[:cut]
        samples = samples[cut:]
    yield samples


class Whisper:
    """`name` is a hub model's or a folder's."""

    def __init__(self, name: str) -> None:
        if not Path(name).is_dir():
            # Not logged, for `bisinger evaluate` holds its notices back until it ends.
            tqdm.write(f"Fetching {name}, unless cached", sys.stderr)
        transformers.logging.set_verbosity_error()
        device = "cuda" if torch.cuda.is_available() else "cpu"
        dtype = torch.bfloat16 if device == "cpu" and has_fast_bfloat16() else torch.float32
        try:
            self._processor = transformers.WhisperProcessor.from_pretrained(name)
            self._model = transformers.WhisperForConditionalGeneration.from_pretrained(
                name, dtype=dtype, use_safetensors=True
            ).to(device)
        except (OSError, ValueError) as error:
            reason = str(error).partition("\n")[0]
            raise InputError(f"{name}: cannot be loaded as a Whisper model: {reason}") from error
        if not getattr(self._model.generation_config, "is_multilingual", False):
            raise InputError(f"{name}: choose a multilingual Whisper, such as openai/whisper-small")

    def hear(self, clip: Clip) -> str:
        """A batch is no faster on a CPU, and would share one limit on its transcripts' length."""
        inputs = self._processor(clip.samples, sampling_rate=RATE, return_tensors="pt")
        (ids,) = self._model.generate(
            inputs.input_features.to(self._model.device, self._model.dtype),
            language=clip.language,
            task="transcribe",
            max_new_tokens=clip.most_tokens,
        )
        return self._processor.decode(ids, skip_special_tokens=True).strip()


def transcribe(clips: Sequence[Clip], model_name: str) -> list[str]:
    whisper = Whisper(model_name)
    return [whisper.hear(clip) for clip in tqdm(clips, "Listening", mininterval=2)]


def tokens(text: str) -> list[str]:
    """Without accents or tone marks, and with pinyin's ü as pypinyin spells it."""
    letters = unicodedata.normalize("NFKD", _SIMPLIFIED.convert(normalised(text)).lower())
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", _UMLAUT.sub("v", letters)))
    return [token for run in _TOKEN.findall(plain) for token in pypinyin.lazy_pinyin(run)]


def count_errors(sung: str, heard: str, language: str = "") -> tuple[int, int]:
    """Wrong tokens and sung tokens. Capped, so that one runaway transcript cannot rule a mean."""
    if language == "id":
        sung, heard = _spell_indonesian_numbers(sung), _spell_indonesian_numbers(heard)
    wanted = tokens(sung)
    edits = jiwer.process_words(" ".join(wanted), " ".join(tokens(heard)))
    return min(edits.substitutions + edits.deletions + edits.insertions, len(wanted)), len(wanted)


def _spell_indonesian_numbers(text: str) -> str:
    """News is full of numbers, which Whisper writes in digits, with a dot between thousands."""
    return re.sub(
        r"\d{1,3}(?:\.\d{3}){1,4}|\d{1,15}",
        lambda digits: f" {num2words(int(digits[0].replace('.', '')), lang='id')} ",
        text,
    )
