"""Sound files, pitch, features and synthesis."""
