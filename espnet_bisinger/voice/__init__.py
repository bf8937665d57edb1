"""From pronounced notes to sound, with a packed voice and without torch."""
