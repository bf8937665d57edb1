"""Pack the backbone, with and without its adapter, as a voice that speaks with no torch."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

import torch

from espnet_bisinger.files import whole_folder
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.reader import CUE_WIDTH, Reader
from espnet_bisinger.pronunciation.sentences import KANJI_RUN
from espnet_bisinger.pronunciation.speaker import KIND, graph_paths
from espnet_bisinger.training.onnx_graphs import export_graph
from espnet_bisinger.voice.card import CARD
from espnet_bisinger.voice.folder import write_manifest

CARD_TEXT = f"""# Japanese voice with pronunciation tags

A small model that reads raw text, and an adapter that it taught itself. It knows kana, and the
kanji words that `voice.json` lists as `learned`; write any other in kana, or give it a reading.
No listeners have rated it.

It has heard no person. It was trained on speech that Open JTalk synthesised with:

- {mei.CREDIT}. Keep this credit with the voice, and with audio that you publish from it.
"""


def pack_voice(
    base: Reader, tagged: Reader, files: Iterable[Path], learned_text: str, folder: Path
) -> None:
    """`tagged` has the adapter merged in. `files` are the tokenizer and the renderer."""
    with whole_folder(folder) as draft:
        _export(base, draft, tagged=False)
        _export(tagged, draft, tagged=True)
        for file in files:
            shutil.copy(file, draft)
        learned = sorted(set(re.findall(KANJI_RUN, learned_text)))
        first_mark = base.speller.embedding.num_embeddings
        write_manifest(draft, KIND, {"first_mark": first_mark, "learned": learned})
        (draft / CARD).write_text(CARD_TEXT, encoding="utf-8")


def _export(reader: Reader, folder: Path, tagged: bool) -> None:
    speller, intoner = graph_paths(folder, tagged)
    ids = torch.ones(1, 7, dtype=torch.long)
    export_graph(reader.speller, (ids,), [True], speller)
    export_graph(reader.intoner, (ids, torch.ones(1, 7, CUE_WIDTH)), [True, True], intoner)
