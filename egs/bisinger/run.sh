#!/usr/bin/env bash
# BiSinger, from no data to a voice that sings. See --help for the options.
set -euo pipefail
export called_from=${PWD}
cd "$(dirname "$0")"

exec local/svs.sh "$@"
