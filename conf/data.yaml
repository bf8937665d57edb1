# Synthetic data. A line is about 8 s of speech in both languages; the numbers count lines.

# The demo corpus. Its singers may be soprano, alto, tenor and bass.
demo: {alto: 240}
# The tunes that each spoken line, from the demo or from a corpus, is stretched onto.
melodies: 3

# For --system and --ablation, in place of any of the paper's corpora that is not at hand.
stand_ins:
  zh: {alto: 130, tenor: 130}
  en: {soprano: 50, bass: 50}
  speech: {speaker: 70}

# For --init_voice: lines that the starting voice sings, to be trained on beside the new singer.
rehearsed_lines: 160
