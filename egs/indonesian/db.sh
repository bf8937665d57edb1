# shellcheck shell=bash
# Where the corpus is. A variable that is set in the environment wins.

# One speaker's recordings with transcripts, unless --corpus is given. With none, the demo.
export FOLDER_CORPUS=${FOLDER_CORPUS:-}

# What is slow to make, such as the demo's speech, is kept here.
export CACHE=${CACHE:-downloads/cache}
# Kokoro's voice files. A missing one is downloaded into this folder.
export KOKORO_VOICES=${KOKORO_VOICES:-downloads/kokoro_voices}
