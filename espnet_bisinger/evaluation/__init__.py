"""Measure sung or spoken audio.

`pairing` (or the recipe, from `held_out`) makes `lines`; `measure` turns each into `results`
through `acoustic`, `similarity` and `lyric_error`; `report` sums up with `tables` and `intervals`.
"""
