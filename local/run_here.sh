#!/usr/bin/env bash
# Kaldi's job interface on this machine, with the output shown:
#     run_here.sh [--option VALUE]... [JOB=FIRST:LAST] LOG COMMAND...
# A range runs that many copies at once. Each has its number for JOB, where that is a whole
# argument or follows a dot, as in `--shard JOB` and `features.JOB.log`.
set -euo pipefail
while [[ $1 == --* ]]; do # The rest of what to ask of a scheduler means nothing here.
    # Torch would take every core, and runs several times slower when another job has one.
    [[ $1 != --num_threads ]] || export OMP_NUM_THREADS=${OMP_NUM_THREADS:-$2}
    shift 2
done

logged() {
    mkdir -p "$(dirname "$1")"
    "${@:2}" 2>&1 | tee -a "$1"
}

if [[ ! $1 =~ ^JOB=([0-9]+):([0-9]+)$ ]]; then
    logged "$@"
    exit
fi

pids=()
for ((job = BASH_REMATCH[1]; job <= BASH_REMATCH[2]; job++)); do
    words=()
    for word in "${@:2}"; do
        if [[ ${word} == JOB ]]; then words+=("${job}"); else words+=("${word//.JOB/.${job}}"); fi
    done
    # A script's background jobs would otherwise ignore Ctrl-C.
    (trap - INT && logged "${words[@]}") &
    pids+=($!)
done
status=0
for pid in "${pids[@]}"; do wait "${pid}" || status=$?; done
exit "${status}"
