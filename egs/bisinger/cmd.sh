# shellcheck shell=bash
# What runs the long jobs: local or slurm. Each command is called as Kaldi's run.pl is, so a site's
# own queue.pl or slurm.pl may stand here too.
cmd_backend=${CMD_BACKEND:-local}

case ${cmd_backend} in
local)
    export train_cmd=local/run_here.sh  # Preparation.
    export cuda_cmd=local/run_here.sh   # Training.
    export decode_cmd=local/run_here.sh # Singing and scoring.
    ;;
slurm)
    # Add Slurm's own options as pairs: "local/slurm.pl --partition gpu --mem 32G".
    export train_cmd=local/slurm.pl
    export cuda_cmd=local/slurm.pl
    export decode_cmd=local/slurm.pl
    export job_cores=4 # What a job asks for, unless --nj is given.
    ;;
*)
    echo "error: CMD_BACKEND is local or slurm, not ${cmd_backend}" >&2
    exit 1
    ;;
esac
