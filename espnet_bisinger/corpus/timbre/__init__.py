"""Timbre conversion (paper 3.4.2): every source song in the voice of every target singer."""

from espnet_bisinger.corpus.timbre.builtin import Builtin
from espnet_bisinger.corpus.timbre.converter import Converter
from espnet_bisinger.corpus.timbre.corpus import convert_corpus
from espnet_bisinger.corpus.timbre.so_vits_svc import SoVitsSvc

__all__ = ["Builtin", "Converter", "SoVitsSvc", "convert_corpus"]
