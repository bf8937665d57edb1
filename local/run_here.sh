#!/usr/bin/env bash
# Kaldi's job interface, `[--gpu N] LOG COMMAND...`, on this machine and with the output shown.
set -euo pipefail
[[ $1 == --gpu ]] && shift 2
log=$1
shift
mkdir -p "$(dirname "${log}")"
"$@" 2>&1 | tee -a "${log}"
