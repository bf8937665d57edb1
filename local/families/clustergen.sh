# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# `svs: clustergen`: regression trees that sing, grown on the features of stages 1 to 4.

. local/stages/trees.sh
"${trees[@]}" check --config "${train_config}"

statistics_stage() { :; } # Trees need none.

training_stage() {
    if begin 6 "Growing trees" "${exp}/.train.done" "${dump}/.tokens.done" "${train_config}"; then
        ${train_cmd} --num_threads "${cores}" "${exp}/train.log" "${trees[@]}" train \
            --config "${train_config}" --raw "${raw}" --singers "${singers}" --exp "${exp}" --jobs "${cores}"
        finish
    fi
}
