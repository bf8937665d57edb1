# The demo corpus. A line is about 7 s of speech. The singers are soprano, alto, tenor and bass.
lines: {alto: 260}
melodies: 3  # for each line
