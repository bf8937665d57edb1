"""NUS-48E (Duan et al., 2013): whole songs in `SINGER/sing/` and `SINGER/read/`, with labels."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from espnet_bisinger.corpus.item import Item
from espnet_bisinger.corpus.readers.fields import visible
from espnet_bisinger.corpus.readers.label_files import label_file_script


def read(path: Path) -> Iterator[Item]:
    for audio in visible([*path.glob("*/sing/*.wav"), *path.glob("*/read/*.wav")], path):
        singer, manner, _ = audio.relative_to(path).parts
        name = f"{singer}/{manner}/{audio.stem}"
        script = partial(label_file_script, audio.with_suffix(".txt"))
        yield Item(name, audio, singer, audio.stem, manner == "sing", script)
