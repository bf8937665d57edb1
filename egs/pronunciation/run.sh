#!/usr/bin/env bash
# Self-distilled pronunciation tags, from no data to a Japanese voice. See --help for the options.
set -euo pipefail
export called_from=${PWD}
cd "$(dirname "$0")"

exec local/pronunciation.sh "$@"
