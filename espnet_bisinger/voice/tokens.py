"""The ids that the model's embeddings are indexed by."""

from espnet_bisinger.lyrics.phones import PHONES
from espnet_bisinger.voice.beats import SILENCE

TOKENS = ("<blank>", "<unk>", SILENCE, *PHONES, "<sos/eos>")
"""ESPnet's token list. A trained model carries its own copy."""

STYLES = ("speech", "singing", "pseudo-singing")
"""A style's id is its index, as in the paper (3.3)."""
