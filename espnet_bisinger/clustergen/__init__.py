"""CLUSTERGEN: regression trees that speak or sing.

`analysis`, `growing`, `labels`, `training` and the corpus modules need the `recipe` extra. What
runs a packed voice needs only numpy.
"""
