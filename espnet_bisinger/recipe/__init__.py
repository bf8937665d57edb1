"""The Python side of the recipes: the scripts in local/ call a stage's function through `command`.

`stages` and `vocoder` hold BiSinger's stages, and `scoring` the last two of any singing model.
`layout` copies the scripts themselves out of the package, for `bisinger recipe`.
"""
