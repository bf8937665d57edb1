"""Raw text as sentencepiece tokens, and a tag's marks as tokens beyond the backbone's own."""

import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import sentencepiece

from espnet_bisinger.errors import InputError
from espnet_bisinger.pronunciation.notation import MARKS

MODEL_FILE, LIST_FILE = "tokens.model", "tokens.txt"
LONGER_PIECES = 120
"""Tokens of two or three characters, beside one for every character."""
_MARK = re.compile(f"([{re.escape(''.join(MARKS))}])")


def train_tokens(texts: Sequence[str], folder: Path) -> None:
    """The list gives ESPnet the ids that the model has."""
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(texts),
        model_writer=(model := io.BytesIO()),
        vocab_size=len(set("".join(texts))) + LONGER_PIECES,
        hard_vocab_limit=False,
        character_coverage=1.0,
        max_sentencepiece_length=3,
        normalization_rule_name="identity",
        add_dummy_prefix=False,
        pad_id=0,
        pad_piece="<blank>",
        unk_id=1,
        bos_id=-1,
        eos_id=-1,
        num_threads=1,
        minloglevel=2,
    )
    (folder / MODEL_FILE).write_bytes(model.getvalue())
    pieces = [*Tokenizer(folder / MODEL_FILE).pieces, "<sos/eos>"]
    (folder / LIST_FILE).write_text("".join(f"{piece}\n" for piece in pieces), encoding="utf-8")


class Tokenizer:
    def __init__(self, path: Path) -> None:
        self._model = sentencepiece.SentencePieceProcessor()
        try:
            self._model.load_from_serialized_proto(path.read_bytes())
        except (OSError, RuntimeError) as error:
            raise InputError(f"{path}: missing, damaged or not a sentencepiece model") from error
        self.pieces: list[str] = self._model.id_to_piece(list(range(len(self._model))))

    def __call__(self, text: str) -> list[int]:
        ids = self._model.encode(text)
        if self._model.unk_id() in ids:
            unknown = dict.fromkeys(letter for letter in text if letter not in self.pieces)
            raise InputError(f"the voice has never seen {' '.join(unknown)}")
        return ids


def has_tag(text: str) -> bool:
    return bool(_MARK.search(text))


def with_marks(text: str, tokenize: Callable[[str], list[int]], first_mark: int) -> list[int]:
    ids = []
    for part in filter(None, _MARK.split(text)):
        ids += [first_mark + MARKS.index(part)] if part in MARKS else tokenize(part)
    return ids
