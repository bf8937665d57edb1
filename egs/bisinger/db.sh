# shellcheck shell=bash
# Where corpora and outside tools are. A variable that is set in the environment wins.

# Every corpus named here is trained on, unless --corpus is given. With none, the demo is.
export M4SINGER_CORPUS=${M4SINGER_CORPUS:-}
export NUS48E_CORPUS=${NUS48E_CORPUS:-}
export DB4_CORPUS=${DB4_CORPUS:-}
export OPENCPOP_CORPUS=${OPENCPOP_CORPUS:-}
export DIFFSINGER_CORPUS=${DIFFSINGER_CORPUS:-}
export MUSKITS_CORPUS=${MUSKITS_CORPUS:-}
export FOLDER_CORPUS=${FOLDER_CORPUS:-}

# What is slow to make, such as the demo's speech and a corpus's analysis, is kept here.
export CACHE=${CACHE:-downloads/cache}
# Kokoro's voice files, such as zf_xiaoxiao.bin. Missing ones are downloaded into this folder.
export KOKORO_VOICES=${KOKORO_VOICES:-downloads/kokoro_voices}

# For timbre conversion, where an estimate will not do: "name=tenor other=alto".
export VOICE_PARTS=${VOICE_PARTS:-}
# For --converter so-vits-svc: its checkout, a trained model and config, and its Python.
export SO_VITS_SVC=${SO_VITS_SVC:-}
export SO_VITS_MODEL=${SO_VITS_MODEL:-}
export SO_VITS_CONFIG=${SO_VITS_CONFIG:-}
export SO_VITS_PYTHON=${SO_VITS_PYTHON:-python}
