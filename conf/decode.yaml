# The sampler that a packed voice uses unless told otherwise.
method: shallow
steps: 3
temperature: 0.7
