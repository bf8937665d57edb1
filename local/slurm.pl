#!/usr/bin/env bash
# Kaldi's job interface through Slurm. It is bash; ESPnet's launcher knows Slurm by this name.
#     slurm.pl [--gpu N] [--num_threads N] [--num_nodes N] [--option VALUE]... [JOB=1:N] LOG COMMAND...
# Any other option, such as --partition or --mem, is Slurm's own.
set -euo pipefail

submit=(srun --ntasks 1)
asked=()
threads=1
while [[ $1 == --* ]]; do
    case $1 in
    --gpu) (($2 == 0)) || asked+=(--gres "gpu:$2") ;;
    --num_threads) threads=$(($2 > threads ? $2 : threads)) ;;
    # The launcher's command then begins with its own srun, which needs nodes to run on.
    --num_nodes) submit=(salloc --nodes "$2" --ntasks-per-node 1) ;;
    *) asked+=("$1=$2") ;;
    esac
    shift 2
done
range=()
if [[ $1 == JOB=* ]]; then
    range=("$1")
    shift
fi
export SRUN_CPUS_PER_TASK=${threads} # srun does not inherit it from salloc.
exec "$(dirname "$0")/run_here.sh" "${range[@]}" "$1" \
    "${submit[@]}" --job-name "${1##*/}" --cpus-per-task "${threads}" "${asked[@]}" "${@:2}"
