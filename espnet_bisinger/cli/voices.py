"""From the options to a voice and its sampler."""

from argparse import Namespace
from dataclasses import replace

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import Score
from espnet_bisinger.voice.manifest import Manifest
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.singers import choose_singer
from espnet_bisinger.voice.voice import SHIPPED_VOICE, Voice


def load_voice(options: Namespace) -> tuple[Voice, Sampler | None]:
    voice = Voice.load(options.voice or SHIPPED_VOICE)
    # An unknown singer is refused here once, not again for each score.
    choose_singer(voice.manifest.singers, Score((), 0, ""), options.singer)
    if not isinstance(voice.manifest, Manifest):
        if options.sampler or options.steps:
            raise InputError(f"{options.voice}: this voice has no diffusion for a sampler to run")
        return voice, None
    sampler = voice.manifest.sampler
    if options.sampler not in (None, sampler.method):
        # The voice's number of steps suits only its own method.
        sampler = replace(sampler, method=options.sampler, steps=None)
    return voice, replace(sampler, steps=options.steps or sampler.steps)
