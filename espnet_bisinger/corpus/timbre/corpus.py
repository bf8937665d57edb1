"""Plan the conversion of a corpus, and leave to a converter what is not yet done."""

import logging
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from espnet_bisinger.corpus import cache
from espnet_bisinger.corpus.timbre.converter import Conversion, Converter, Singer
from espnet_bisinger.corpus.timbre.parts import semitones_between, voice_part
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError
from espnet_bisinger.voice.beats import Beat

logger = logging.getLogger(__name__)

MATERIAL_SECONDS = 300


def convert_corpus(
    sources: Sequence[Utterance],
    targets: Sequence[Utterance],
    converter: Converter,
    folder: Path,
    jobs: int,
    parts: Mapping[str, str] = {},
) -> list[Utterance]:
    """Every source as sung by every singer of `targets`. `parts` maps singers to voice parts."""
    part_of = {
        name: voice_part(name, sung, parts)
        for name, sung in _by_singer([*sources, *targets]).items()
    }
    logger.info("Voice parts: %s", " ".join(f"{name}={part}" for name, part in part_of.items()))
    if unknown := sorted(parts.keys() - part_of.keys()):
        logger.warning("A voice part is given for %s, who is not converted", ", ".join(unknown))
    singers, target_singers = _singers(sources, part_of), _singers(targets, part_of)
    conversions = [
        conversion
        for source in sources
        for conversion in _plan(source, singers[source.singer], target_singers, converter, folder)
    ]
    results = [conversion.result for conversion in conversions]
    _refuse_repeated_names(results)
    _remove_stale_files(results, folder)
    pending = [each for each in conversions if not all(map(Path.exists, _files(each.result)))]
    logger.info("%d of %d conversions are still to do", len(pending), len(conversions))
    if pending:
        converter.convert(pending, folder / "workspace", jobs)
    return results


def _by_singer(utterances: Sequence[Utterance]) -> dict[str, list[Utterance]]:
    sung = defaultdict(list)
    for utterance in utterances:
        sung[utterance.singer].append(utterance)
    return sung


def _singers(utterances: Sequence[Utterance], part_of: Mapping[str, str]) -> dict[str, Singer]:
    singers = {}
    for name, sung in _by_singer(utterances).items():
        material = tuple(_material(sung))
        digest = cache.digest(*map(cache.sound_digest, material))
        singers[name] = Singer(name, part_of[name], material, digest)
    return singers


def _material(sung: Sequence[Utterance]) -> Iterator[Utterance]:
    """A sample across all songs that is the same on every run."""
    seconds = 0.0
    for utterance in sorted(sung, key=lambda each: zlib.crc32(each.name.encode())):
        if seconds >= MATERIAL_SECONDS:
            return
        seconds += utterance.edges[-1]
        yield utterance


def _plan(
    source: Utterance,
    singer: Singer,
    targets: Mapping[str, Singer],
    converter: Converter,
    folder: Path,
) -> Iterator[Conversion]:
    sound = cache.sound_digest(source)
    for target in targets.values():
        semitones = semitones_between(singer.part, target.part)
        name = f"{target.name}_{source.name}"
        version = cache.digest(sound, semitones, converter.fingerprint(singer, target))
        result = replace(
            source,
            name=name,
            audio=folder / f"{name}.{version}.wav",
            singer=target.name,
            beats=tuple(_transposed(beat, semitones) for beat in source.beats),
            frames=folder / f"{name}.{version}.npz" if converter.writes_frames else None,
        )
        yield Conversion(source, singer, target, semitones, result)


def _transposed(beat: Beat, semitones: int) -> Beat:
    return beat if beat.is_rest else replace(beat, midi=beat.midi + semitones)


def _files(result: Utterance) -> list[Path]:
    return [path for path in (result.audio, result.frames) if path]


def _refuse_repeated_names(results: Sequence[Utterance]) -> None:
    for name, count in Counter(result.name for result in results).items():
        if count > 1:
            raise InputError(f"{count} converted utterances would be named {name}")


def _remove_stale_files(results: Sequence[Utterance], folder: Path) -> None:
    """Only other versions of these results: the folder may hold another corpus's too."""
    names = {result.name for result in results}
    current = {path for result in results for path in _files(result)}
    for path in set(folder.glob(f"*.{'[0-9a-f]' * cache.DIGEST_LENGTH}.*")) - current:
        if path.name.rsplit(".", 2)[0] in names:
            path.unlink()
