"""How much of the lyrics Whisper hears: errors in English words and toneless pinyin syllables."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

import jiwer
import numpy as np
import opencc
import pypinyin
import torch
import transformers
from tqdm import trange

from espnet_bisinger.models.layers import has_fast_bfloat16

logger = logging.getLogger(__name__)

RATE = 16_000
BATCH = 8
LONGEST_TRANSCRIPT = 48
_SIMPLIFIED = opencc.OpenCC("t2s")
_TOKEN = re.compile(r"[\u4e00-\u9fff]+|[^\W_\u4e00-\u9fff]+(?:'[a-z]+)?")


@dataclass(frozen=True)
class Clip:
    """Up to 30 s of samples at `RATE`, in one language."""

    samples: np.ndarray
    language: str


def transcribe(clips: Sequence[Clip], model_name: str) -> list[str]:
    logger.info("Fetching %s, unless cached", model_name)
    transformers.logging.set_verbosity_error()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    dtype = torch.bfloat16 if has_fast_bfloat16() else torch.float32
    processor = transformers.WhisperProcessor.from_pretrained(model_name)
    model = transformers.WhisperForConditionalGeneration.from_pretrained(
        model_name, dtype=dtype, use_safetensors=True
    ).to(device)
    heard = []
    for start in trange(0, len(clips), BATCH, desc="Listening"):
        batch = clips[start : start + BATCH]
        inputs = processor(
            [clip.samples for clip in batch], sampling_rate=RATE, return_tensors="pt"
        )
        ids = model.generate(
            inputs.input_features.to(device, dtype),
            language=[clip.language for clip in batch],
            task="transcribe",
            max_new_tokens=LONGEST_TRANSCRIPT,
        )
        heard += [text.strip() for text in processor.batch_decode(ids, skip_special_tokens=True)]
    return heard


def tokens(text: str) -> list[str]:
    runs = _TOKEN.findall(_SIMPLIFIED.convert(text).lower().replace("’", "'"))
    return [token for run in runs for token in pypinyin.lazy_pinyin(run)]


def count_errors(sung: str, heard: str) -> tuple[int, int]:
    """Wrong tokens and sung tokens. Capped, so that one runaway transcript cannot rule a mean."""
    wanted = tokens(sung)
    edits = jiwer.process_words(" ".join(wanted), " ".join(tokens(heard)))
    return min(edits.substitutions + edits.deletions + edits.insertions, len(wanted)), len(wanted)
