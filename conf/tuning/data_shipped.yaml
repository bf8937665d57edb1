# The shipped voice's data. conf/data.yaml explains the keys.
demo: {alto: 400, soprano: 130, tenor: 130, bass: 130}
melodies: 2
