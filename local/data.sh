#!/usr/bin/env bash
# Stage 1: write tr_no_dev, dev, REPORT.md and CARD.md into the folder that --out names.
set -euo pipefail
. ./db.sh

python -m espnet_bisinger.recipe.stages data --cache "${CACHE}" --voices "${KOKORO_VOICES}" "$@"
