"""The columns of a frame."""

PITCH = 0
"""A MIDI number, carried on through unvoiced frames."""
VOICING = 1
NOISE = slice(2, 5)
"""log10 of the noise's share of the amplitude, at each of `world.APERIODICITY_HERTZ`."""
CEPSTRA = slice(NOISE.stop, None)
"""The gain, and the mel-cepstral coefficients."""
SPECTRUM = slice(VOICING, None)
NO_NOISE = -3.0
