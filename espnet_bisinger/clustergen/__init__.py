"""CLUSTERGEN: regression trees that speak or sing.

`speaker` and `singer` run a packed voice in the base install. `corpus`, `demo`, `analysis`,
`alignment`, `growing` and `training` make one, and need the `recipe` extra.
"""
