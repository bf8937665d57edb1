#!/usr/bin/env bash
# Stage 1: data.sh CONFIG OUT SMOKE JOBS writes OUT/tr_no_dev and OUT/dev.
set -euo pipefail
. ./db.sh

python -m espnet_bisinger.recipe.stages data --config "$1" --out "$2" --smoke "$3" --jobs "$4" \
    --downloads "${DEMO}" --voices "${KOKORO_VOICES}"
