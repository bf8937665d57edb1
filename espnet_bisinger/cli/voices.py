"""From the options to a voice and its sampler."""

from argparse import Namespace
from dataclasses import replace

from espnet_bisinger.score import Score
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.singers import choose_singer
from espnet_bisinger.voice.voice import SHIPPED_VOICE, Voice


def load_voice(options: Namespace) -> tuple[Voice, Sampler]:
    voice = Voice.load(options.voice or SHIPPED_VOICE)
    # An unknown singer is refused here once, not again for each score.
    choose_singer(voice.manifest.singers, Score((), 0, ""), options.singer)
    sampler = voice.manifest.sampler
    if options.sampler not in (None, sampler.method):
        # The voice's number of steps suits only its own method.
        sampler = replace(sampler, method=options.sampler, steps=None)
    return voice, replace(sampler, steps=options.steps or sampler.steps)
