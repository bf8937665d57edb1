"""The Python side of the recipe's stages, and its files for `bisinger recipe` to lay out."""
