#!/usr/bin/env bash
# BiSinger, from no data to a voice that sings. See --help for the options.
set -euo pipefail
cd "$(dirname "$0")"

exec local/svs.sh --train_config conf/train.yaml --test_scores testset "$@"
