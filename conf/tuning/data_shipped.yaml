# The shipped voice's data. conf/data.yaml explains the keys.
demo: {soprano: 280, alto: 240, tenor: 200, bass: 140}
melodies: 3
