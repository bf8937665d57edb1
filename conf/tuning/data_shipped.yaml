# The shipped voice's data. conf/data.yaml explains the keys.
demo: {soprano: 280, alto: 280, tenor: 200, bass: 160}
melodies: 3
