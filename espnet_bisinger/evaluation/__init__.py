"""Measure sung audio."""
