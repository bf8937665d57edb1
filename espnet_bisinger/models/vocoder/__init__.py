"""HiFi-GAN, driven by a harmonic source.

A generator takes features (batch, frames, width), hertz (batch, frames), and pulses at that pitch
and white noise, both (batch, frames * hop). It returns (batch, frames * hop) samples.
"""
