# The paper's sampler: PLMS from pure noise, over every fifth of the 1000 steps.
method: plms
steps: 200
