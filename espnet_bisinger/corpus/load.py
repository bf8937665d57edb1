"""From a corpus on disk to utterances: read, check, convert, align, find notes and cut."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from espnet_bisinger.corpus.cache import digest
from espnet_bisinger.corpus.checks import checked
from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.mfa import mfa_program
from espnet_bisinger.corpus.notes import sung_tunes
from espnet_bisinger.corpus.phrases import cut_phrases
from espnet_bisinger.corpus.sound import Survey, common_gain, convert, survey
from espnet_bisinger.corpus.speech import (
    Analysed,
    Speech,
    analyse_recording,
    by_singer,
    load_frames,
)
from espnet_bisinger.corpus.timing import (
    AlignerName,
    Edges,
    Split,
    needs_aligner,
    run_aligner,
    time_syllables,
)
from espnet_bisinger.corpus.utterance import Recording, Utterance
from espnet_bisinger.errors import InputError
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.voice.beats import Span

SCORE_SLACK = 0.25
"""Seconds by which a singer may be ahead of a score or behind it."""
LONGEST_NAME = 24
"""Characters in each part of a name, so that one in Chinese still fits a file system."""

Task = TypeVar("Task")
Result = TypeVar("Result")


@dataclass
class Corpus:
    """Sung items become `utterances`. Spoken ones are `speech`, for the caller to adapt.

    `left_out` and `notices` pair an item's name with a reason or a remark.
    """

    utterances: list[Utterance] = field(default_factory=list)
    speech: list[Speech] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    notices: list[tuple[str, str]] = field(default_factory=list)


def prepare_items(
    entries: Iterable[Item], path: Path, work: Path, jobs: int, split: Split, aligner: AlignerName
) -> Corpus:
    """`work` keeps converted audio and finished work. Singers are named after `path`."""
    if aligner == "mfa":
        mfa_program()  # Fail now, not after hours of analysis.
    corpus = Corpus()

    def run(
        step: Callable[[Task], Result], tasks: Mapping[str, Task], label: str
    ) -> dict[str, Result]:
        outcomes = parallel_map(partial(attempt, step), list(tasks.values()), jobs, label)
        return sift(zip(tasks, outcomes, strict=True), corpus.left_out, path)

    items = _by_name(entries, path, corpus.left_out)
    read = run(partial(_read, work), items, "Checking")
    gains = _gains({name: (items[name], sound) for name, (_, sound) in read.items()})
    sources = {name: (items[name], script, gains[name]) for name, (script, _) in read.items()}
    converted = run(partial(_analyse, path, work), sources, "Analysing")
    analysed = by_singer(list(converted.values()))
    aligned: list[Edges] = [[] for _ in analysed]
    if any(needs_aligner(each.recording, split) for each in analysed):
        aligned = run_aligner(analysed, aligner, work / "alignments", jobs)
    tasks = {
        name: (each, edges, read[name][0].notes)
        for name, each, edges in zip(converted, analysed, aligned, strict=True)
    }
    for name, part in run(partial(_finish, work, split), tasks, "Finding notes").items():
        corpus.utterances += part.utterances
        corpus.speech += part.speech
        remarks = [*read[name][0].notices, *(remark for _, remark in part.notices)]
        corpus.notices += [(name, remark) for remark in remarks]
    return corpus


def combine(corpora: Iterable[Corpus]) -> Corpus:
    """Corpora in folders of the same name would share singers, so later ones are numbered."""
    whole, taken = Corpus(), set[str]()
    for corpus in corpora:
        singers = {each.singer for each in corpus.utterances}
        singers |= {each.recording.singer for each in corpus.speech}
        names = {}
        for singer in sorted(singers):
            names[singer], number = singer, 1
            while names[singer] in taken:
                number += 1
                names[singer] = f"{singer}-{number}"
            taken.add(names[singer])
        whole.utterances += [replace(each, singer=names[each.singer]) for each in corpus.utterances]
        whole.speech += [
            replace(each, recording=replace(each.recording, singer=names[each.recording.singer]))
            for each in corpus.speech
        ]
        whole.left_out += corpus.left_out
        whole.notices += corpus.notices
    return whole


def _by_name(items: Iterable[Item], path: Path, left_out: list[tuple[str, str]]) -> dict[str, Item]:
    named: dict[str, Item] = {}
    for item in items:
        name = f"{path.resolve().name}/{item.name}"
        if named.setdefault(name, item) is not item:
            left_out.append((name, "an earlier item has the same name"))
    return named


def attempt(step: Callable[[Task], Result], task: Task) -> Result | InputError:
    try:
        return step(task)
    except InputError as error:
        return error


def sift(
    outcomes: Iterable[tuple[str, Result | InputError]], left_out: list[tuple[str, str]], path: Path
) -> dict[str, Result]:
    kept = {}
    for name, outcome in outcomes:
        if isinstance(outcome, InputError):
            left_out.append((name, str(outcome)))
        else:
            kept[name] = outcome
    if not kept:
        examples = "; ".join(f"{name}: {reason}" for name, reason in left_out[:3])
        raise InputError(f"{path}: all {len(left_out)} items were left out ({examples})")
    return kept


def _read(work: Path, item: Item) -> tuple[Script, Survey]:
    if not item.audio.is_file():
        raise InputError(f"there is no audio file {item.audio}")
    script, sound = item.script(), survey(item, work / "surveys")
    return checked(script, sound), sound


def _gains(surveyed: Mapping[str, tuple[Item, Survey]]) -> dict[str, float]:
    """One for each take of a song, which keeps its loud and soft phrases apart."""
    takes: dict[tuple[str, str, bool], dict[str, Survey]] = defaultdict(dict)
    for name, (item, sound) in surveyed.items():
        takes[item.singer, item.song, item.sung][name] = sound
    gains: dict[str, float] = {}
    for take in takes.values():
        gains |= dict.fromkeys(take, common_gain(list(take.values())))
    return gains


def _analyse(path: Path, work: Path, source: tuple[Item, Script, float]) -> Analysed:
    item, script, gain = source
    corpus, own = safe_name(path.resolve().name), safe_name(item.singer)
    singer = f"{corpus}-{own}" if own else corpus
    recording = Recording(
        name=f"{singer}_{safe_name(item.name)}_{digest(str(path), item.name)[:8]}",
        audio=convert(item, gain, work / "audio"),
        singer=singer,
        text=" ".join(phone for word in script.words for each in word for phone in each.phones),
        words=script.words,
        song=item.song,
        sung=item.sung,
        labels=script.labels,
        slack=SCORE_SLACK if script.labelled_until is None else 0.0,
    )
    return analyse_recording(work / "audio", recording)


def safe_name(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name)[-LONGEST_NAME:].strip("_-")


def _finish(work: Path, split: Split, task: tuple[Analysed, Edges, Sequence[Span]]) -> Corpus:
    analysed, aligned, notes = task
    recording, syllables = analysed.recording, time_syllables(analysed, aligned, split)
    speech = Speech(recording, analysed.features, syllables, analysed.pitch)
    if not recording.sung:
        return Corpus(speech=[speech])
    frames = load_frames(speech.features)
    tunes, replaced = sung_tunes(syllables, frames, notes)
    remark = "some given notes are not what was sung, and were found from F0 instead"
    return Corpus(
        cut_phrases(speech, frames, tunes, "singing", work / "phrases"),
        notices=[(recording.name, remark)] * bool(replaced),
    )
