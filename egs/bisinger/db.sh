# shellcheck shell=bash
# Where corpora are. A variable that is already set in the environment wins.

# The demo corpus's speech is made here, and kept for later runs.
export DEMO=${DEMO:-downloads/demo}
# Kokoro's voice files, such as zf_xiaoxiao.bin. Missing ones are downloaded into this folder.
export KOKORO_VOICES=${KOKORO_VOICES:-downloads/kokoro_voices}
