"""Hold an item's script against its audio."""

from dataclasses import replace

from espnet_bisinger.corpus.aligner import STATES_PER_UNIT
from espnet_bisinger.corpus.item import Script
from espnet_bisinger.corpus.sound import Survey
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS
from espnet_bisinger.errors import InputError

LABEL_TOLERANCE = 0.1
SCORE_TOLERANCE = 1.0
LONGEST_UNLABELLED = 360
"""Seconds. The aligner's memory grows with the square of a recording's length."""


def checked(script: Script, sound: Survey) -> Script:
    """Raise `InputError` if the two cannot belong together; add notices of lesser faults."""
    if (until := script.labelled_until) is not None:
        # Labels may leave out a closing silence, but no singing.
        if not sound.offset - LABEL_TOLERANCE <= until <= sound.seconds + LABEL_TOLERANCE:
            raise InputError(f"the audio lasts {sound.seconds:.2f} s but its labels {until:.2f} s")
    elif sound.seconds > LONGEST_UNLABELLED:
        raise InputError(f"audio without labels may last {LONGEST_UNLABELLED} s; cut it up")
    elif script.notes and not _keeps_time(script, sound):
        notice = "the score does not keep time with the audio, so only its lyrics are used"
        script = Script(script.words, notices=(*script.notices, notice))
    phones = sum(len(syllable.phones) for word in script.words for syllable in word)
    # The aligner also needs a pause at each end, and conversion may drop part of a frame.
    if (phones + 2) * STATES_PER_UNIT >= SPEECH_SETTINGS.frames(sound.seconds):
        raise InputError(f"{sound.seconds:.2f} s of audio is too short for {phones} phones")
    if sound.rate < SPEECH_SETTINGS.rate:
        notice = f"recorded at {sound.rate} Hz, below the model's {SPEECH_SETTINGS.rate} Hz"
        script = replace(script, notices=(*script.notices, notice))
    return script


def _keeps_time(script: Script, sound: Survey) -> bool:
    misses = script.notes[0][0] - sound.onset, script.notes[-1][1] - sound.offset
    return max(map(abs, misses)) <= SCORE_TOLERANCE
