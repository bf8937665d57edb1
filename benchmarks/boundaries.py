"""How far the aligners and the two splits put phone boundaries from a corpus's own labels.

    python benchmarks/boundaries.py KIND:PATH... --work DIR [--aligners builtin mfa]

The corpora must have labels for single phones. Each aligner trains on all of them together.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from espnet_bisinger.corpus.load import load_corpus
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, analyse_recording, by_singer
from espnet_bisinger.corpus.split import Timed, average, proportional
from espnet_bisinger.corpus.timing import Edges, run_aligner
from espnet_bisinger.corpus.utterance import LabelledSyllable, Recording, Segment, Utterance
from espnet_bisinger.lyrics.phones import Syllable


def true_syllables(utterance: Utterance) -> list[Timed]:
    found: list[Timed] = []
    at = 0
    for beat in utterance.beats:
        edges = list(utterance.edges[at : at + len(beat.phones) + 1])
        at += len(beat.phones)
        if beat.slur:
            opened, before = found.pop()
            whole = replace(opened, phones=opened.phones + beat.phones[1:])
            found.append((whole, before[:-1] + edges[1:]))
        elif not beat.is_rest:
            found.append((Syllable(beat.phones, beat.held, beat.language), edges))
    return found


def as_initial_and_final(syllable: Syllable, edges: Sequence[float]) -> LabelledSyllable:
    """Forget the boundaries after the vowel's start, as pinyin labels do."""
    opening = map(Segment, pairwise(edges[: syllable.nucleus + 1]))
    final = Segment((edges[syllable.nucleus], edges[-1]), len(syllable.phones) - syllable.nucleus)
    return LabelledSyllable(syllable, (*opening, final))


def boundary_errors(truth: Sequence[Timed], found: Edges) -> Iterator[float]:
    """At the start of every phone, and at the end of each that a pause follows."""
    following = [edges[0] for _, edges in truth[1:]] + [None]
    for (_, edges), frames, start in zip(truth, found, following, strict=False):
        errors = np.divide(frames, SPEECH_SETTINGS.frame_rate) - edges
        yield from errors[:-1] if edges[-1] == start else errors


def split_errors(truth: Sequence[Timed], found: Edges | None) -> Iterator[float]:
    """At the boundaries inside each final. Without an alignment, of the average split."""
    for at, (syllable, edges) in enumerate(truth if found != [] else []):
        label = as_initial_and_final(syllable, edges)
        _, shared = (
            proportional(label, np.diff(found[at]).tolist()) if found else next(average(label))
        )
        yield from np.subtract(shared, edges)[syllable.nucleus + 1 : -1]


def print_rows(method: str, corpora: Sequence[str], errors: Sequence[Iterator[float]]) -> None:
    for corpus in dict.fromkeys(corpora):
        own = [e for name, row in zip(corpora, errors, strict=True) if name == corpus for e in row]
        ms = np.abs(own).round(6) * 1000
        figures = f"{np.median(ms):.0f} | {ms.mean():.0f} | {np.mean(ms <= 50):.0%}"
        print(f"| {method} | {corpus} | {len(ms)} | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", metavar="KIND:PATH")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--aligners", nargs="+", default=["builtin", "mfa"])
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    work, jobs = arguments.work, arguments.jobs
    corpora, utterances = [], []
    for kind, path in (corpus.split(":", 1) for corpus in arguments.corpora):
        own = load_corpus(kind, Path(path), work / Path(path).name, jobs).utterances
        print(f"{Path(path).name}: {sum(each.edges[-1] for each in own):.0f} s")
        corpora += [Path(path).name] * len(own)
        utterances += own
    truths = [true_syllables(each) for each in utterances]
    summaries = []
    for each, truth in zip(utterances, truths, strict=True):
        words = tuple((syllable,) for syllable, _ in truth)
        recording = Recording(each.name, each.audio, each.singer, "", words, sung=True)
        summaries.append(analyse_recording(each.audio.parent, recording))
    unlabelled, labelled = by_singer(summaries), []
    for summary, truth in zip(unlabelled, truths, strict=True):
        labels = tuple(as_initial_and_final(*timed) for timed in truth)
        labelled.append(replace(summary, recording=replace(summary.recording, labels=labels)))

    print("| Method | Corpus | Boundaries | Median, ms | Mean, ms | Within 50 ms |")
    print("|---|---|---|---|---|---|")
    print_rows("average split", corpora, [split_errors(truth, None) for truth in truths])
    for aligner in arguments.aligners:
        found = guided = run_aligner(unlabelled, aligner, work, jobs)
        if aligner == "builtin":  # MFA makes no use of labels.
            guided = run_aligner(labelled, aligner, work, jobs)
        splits = list(map(split_errors, truths, guided))
        print_rows(f"proportional split, {aligner}", corpora, splits)
        print_rows(f"words only, {aligner}", corpora, list(map(boundary_errors, truths, found)))


if __name__ == "__main__":
    main()
