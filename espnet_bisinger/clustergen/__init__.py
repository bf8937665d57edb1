"""CLUSTERGEN: regression trees that speak or sing. Only training needs the `recipe` extra.

Use:   `speaker` (`prosody`) or `singer` (`notes`) -> phones -> `model` -> `frames` -> `mlsa`.
Train: `corpus` or `demo` -> `analysis` -> `alignment` -> `training` (`growing`) -> `model`.
"""
