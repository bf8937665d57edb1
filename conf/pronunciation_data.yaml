# What every backbone of egs/pronunciation shares.

words:
  common: 560     # Nouns that teach the tag: 15% odaka, and equal shares of the other types.
  compounds: 200  # These teach it too. Half are two accent phrases.
  everyday: 100   # More frequent nouns, for the backbone alone.
  kana: 2000      # Rarer nouns, written in kana and heard once each.
  hearings: 12    # How often Mei says each of the others.

renderer: {sentences: 600, steps: 1500, batch: 8, rate: 0.004}
recogniser: {steps: 1500, batch: 12, rate: 0.004}
