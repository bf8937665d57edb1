# shellcheck shell=bash disable=SC2154  # The variables are those of cmd.sh and stages.sh.
# Train through ESPnet's launcher. Source this after stages.sh, path.sh and cmd.sh.

: "${ngpu:=0}" "${num_nodes:=1}" "${nproc:=1}" "${shards:=1}" "${nj:=0}"
((num_nodes > 0 && nproc > 0 && shards > 0)) || die "--num_nodes, --nproc and --shards are at least 1"
((nproc == 1 || (ngpu == 0 && num_nodes == 1))) ||
    die "--nproc is for the CPUs of one machine: give it without --ngpu and --num_nodes"
((num_nodes == 1)) || [[ ${cuda_cmd} != *run_here.sh* ]] ||
    die "--num_nodes needs a scheduler: choose slurm in cmd.sh, or use --nproc on this machine"
cores=${job_cores:-$(python -c 'from espnet_bisinger.parallel import *; print(usable_cores())')}
if ((nj > 0)); then
    cores=${nj}
elif [[ -n ${job_cores-} ]]; then
    nj=${cores}
else
    nj=$(((cores + shards - 1) / shards)) # Shards on this machine share its cores.
fi

# train NUMBER TITLE FOLDER MODULE INPUT... -- ARGUMENT...
# A whole stage, which leaves FOLDER/.train.done. INPUTs are what the result depends on.
train() {
    local number=$1 title=$2 folder=$3 module=$4 inputs=()
    shift 4
    while [[ $1 != -- ]]; do
        inputs+=("$1")
        shift
    done
    shift
    # ESPnet would resume from any checkpoint that it finds, whatever that was trained on.
    if ((number <= stop_stage)) && [[ -f ${folder}/checkpoint.pth &&
        $(cat "${folder}/.train.started" 2>/dev/null) != "$(digest "${inputs[@]}")" ]]; then
        die "${folder} was trained with other data or settings: choose another --tag," \
            "or remove it to redo stage ${number}"
    fi
    begin "${number}" "${title}" "${folder}/.train.done" "${inputs[@]}" || return 0
    [[ -f ${folder}/checkpoint.pth ]] || echo "${wanted}" >"${folder}/.train.started"
    launch "${folder}" "${module}" "$@"
    finish
}

# launch FOLDER MODULE ARGUMENT...
launch() {
    local folder=$1 command=(python -m "$2" --resume true --output_dir "$1")
    shift 2
    ((ngpu == 0)) || command+=(--use_amp true)
    mkdir -p "${folder}/log"
    rm -f "${folder}"/.dist_init_*
    if ((nproc > 1)); then # The launcher itself starts CPU processes only on other machines.
        command=(env "OMP_NUM_THREADS=$(((cores + nproc - 1) / nproc))"
            local/run_here.sh "JOB=0:$((nproc - 1))" "${folder}/log/rank.JOB.log" "${command[@]}"
            --dist_backend gloo --dist_world_size "${nproc}" --dist_rank JOB
            --dist_init_method "file://$(realpath "${folder}")/.dist_init_$$")
    fi
    # On failure the launcher repeats the whole log in a traceback.
    python -m espnet2.bin.launch --cmd "${cuda_cmd} --num_threads ${cores}" --ngpu "${ngpu}" \
        --num_nodes "${num_nodes}" --init_file_prefix "${folder}/.dist_init_" \
        --log "${folder}/train.log" -- "${command[@]}" "$@" 2>"${folder}/log/launch.log" ||
        die "training failed: see ${folder}/train.log and ${folder}/log/launch.log"
}
