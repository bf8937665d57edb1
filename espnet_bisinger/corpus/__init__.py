"""From recordings to ESPnet's data directories: the recipe's stage 1, which `assemble` directs.

`readers` list a corpus's items, and `load` checks, aligns and cuts them into utterances. Speech,
a corpus's or the `demo`'s, is made to sing by `spoken` and `stretch`; `timbre` changes a song's
singer. `prepare` splits the utterances into sets, which `datadir` writes.
"""
