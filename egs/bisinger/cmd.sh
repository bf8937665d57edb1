# shellcheck shell=bash
# What runs the long jobs, called as Kaldi's run.pl is: `CMD [--gpu N] LOG COMMAND...`.
export train_cmd=local/run_here.sh
export cuda_cmd=local/run_here.sh
export decode_cmd=local/run_here.sh
