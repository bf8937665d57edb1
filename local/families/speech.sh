# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# `tts: clustergen`: regression trees that speak Indonesian. Stages 3 and 4 have no work.

. local/stages/trees.sh
[[ -z ${system} && ${aligner}${converter} == builtinbuiltin ]] ||
    die "--system, --ablation, --aligner and --converter are for singing"
speech=(python -m espnet_bisinger.recipe.speech)
job=(--num_threads "${cores}")
# Systems with the same analysis share its frames and labels.
frames=${dump}/$("${speech[@]}" analysis --config "${train_config}")
inputs=(--config "${train_config}" --data "${data}" --registry "${registry}" --frames "${frames}")

data_stage() {
    if begin 1 "Data preparation" "${data}/.done" "${data_inputs[@]}"; then
        ${train_cmd} "${job[@]}" "${data}/log/data.log" python -m espnet_bisinger.recipe.speech_data data \
            --config "${data_config}" --registry "${registry}" --cache "${CACHE}" --voices "${KOKORO_VOICES}" \
            --out "${data}" --smoke "${smoke}" --jobs "${cores}" --corpus "${corpus[@]}"
        "${run_stage[@]}" edits --data "${data}" # Records the files as they are now.
        finish
    fi
}

feature_stages() {
    ((stop_stage >= 2)) || exit 0
    local edits
    edits=$("${run_stage[@]}" edits --data "${data}")
    if begin 2 "F0 and mel-cepstra" "${frames}/.done" "${data}/.done" "${data}"/{tr_no_dev,dev}/wav.scp \
        "${audio}" ${edits:+"${edits}"}; then
        ${train_cmd} "${job[@]}" "${dump}/log/features.log" "${speech[@]}" features \
            --config "${train_config}" --data "${data}" --out "${frames}" --jobs "${cores}"
        finish
    fi
}

statistics_stage() {
    if begin 5 "Alignment" "${frames}/labels/.done" "${frames}/.done" "${data}"/{tr_no_dev,dev}/text; then
        ${train_cmd} "${dump}/log/align.log" "${speech[@]}" align "${inputs[@]}" --out "${frames}/labels"
        finish
    fi
}

training_stage() {
    if begin 6 "Growing trees" "${exp}/.train.done" "${frames}/labels/.done" "${train_config}"; then
        ${train_cmd} "${job[@]}" "${exp}/train.log" "${speech[@]}" train "${inputs[@]}" \
            --labels "${frames}/labels" --exp "${exp}" --jobs "${cores}"
        finish
    fi
}

singing_stage() {
    if begin 9 "Speaking the test sentences" "${exp}/spoken/.done" "${exp}/voice/.done" "${data}/eval/text" \
        "${test_lines}"; then
        ${decode_cmd} "${exp}/log/speak.log" "${speech[@]}" speak --voice "${exp}/voice" \
            --data "${data}/eval" --registry "${registry}" --lines "${test_lines}" --out "${exp}/spoken"
        finish
    fi
}

scoring_stage() {
    if begin 10 "Scoring" "${exp}/.score.done" "${exp}/spoken/.done" "${whisper}"; then
        ${decode_cmd} --gpu "$((ngpu > 0))" "${job[@]}" "${exp}/log/score.log" "${speech[@]}" score \
            --spoken "${exp}/spoken" --data "${data}/eval" --whisper "${whisper}" \
            --cache "${expdir}/.references" --jobs "${cores}" --out "${exp}"
        finish
    fi
    sed '/^## Transcripts/,$d' "${exp}/RESULTS.md"
    echo "Speak with: bisinger speak TEXT -o OUT.wav --voice ${exp}/voice"
}
