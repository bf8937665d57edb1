# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# Stages 1 to 4: from corpora to features and tokens.

data_stage() {
    if begin 1 "Data preparation" "${data}/.done" "${data_inputs[@]}"; then
        ${train_cmd} --num_threads "${cores}" "${data}/log/data.log" local/data.sh \
            --config "${data_config}" --out "${data}" --system "${system}" \
            --init_voice "${init_voice}" --aligner "${aligner}" --converter "${converter}" \
            --registry "${registry}" --smoke "${smoke}" --jobs "${cores}" --corpus "${corpus[@]}"
        "${run_stage[@]}" edits --data "${data}" # Records the files as they are now.
        finish
    fi
}

feature_stages() {
    ((stop_stage >= 2)) || exit 0
    local edits options=(--config "${train_config}" --data "${data}" --out "${raw}/org")
    edits=$("${run_stage[@]}" edits --data "${data}")
    if begin 2 "Features and ids" "${raw}/org/.done" "${data}/.done" "${data}"/{tr_no_dev,dev}/* \
        "${audio}" ${edits:+"${edits}"}; then
        rm -rf "${raw}"/org/{tr_no_dev,dev}
        ${train_cmd} --num_threads "${nj}" "JOB=1:${shards}" "${dump}/log/features.JOB.log" \
            "${run_stage[@]}" features "${options[@]}" --job JOB --jobs "${shards}" --processes "${nj}"
        "${run_stage[@]}" tables "${options[@]}"
        finish
    fi

    if begin 3 "Remove long and short utterances" "${raw}/.done" "${raw}/org/.done"; then
        "${run_stage[@]}" keep --source "${raw}/org" --out "${raw}"
        finish
    fi

    if begin 4 "Token list" "${dump}/.tokens.done" "${raw}/.done" "${raw}"/{tr_no_dev,dev}/*; then
        "${run_stage[@]}" tokens --source "${raw}/tr_no_dev" --out "${tokens}"
        finish
    fi
}
