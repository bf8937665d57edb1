#!/usr/bin/env bash
# CLUSTERGEN, from no data to a voice that speaks Indonesian. See --help for the options.
set -euo pipefail
export called_from=${PWD}
cd "$(dirname "$0")"

exec local/svs.sh --train_config conf/tuning/train_indonesian.yaml \
    --data_config conf/tuning/data_indonesian.yaml "$@"
