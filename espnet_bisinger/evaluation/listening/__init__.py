"""Blind listening tests in four `forms`.

`design` chooses the recordings, and `build` writes them at one `loudness` as a page and a `key`.
With that key, raters' `answers` become `scores` and `agreement`, which `report` writes up.
"""
