# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# Stages 9 and 10: sing the test scores and some dev utterances, and measure them.

scoring=(python -m espnet_bisinger.recipe.scoring)
# A family that packs no voice sets both: what sings, and the files that its singing depends on.
sing=("${scoring[@]}" sing --voice "${exp}/voice")
sung_from=("${exp}/voice/.done")
if ${smoke}; then
    test_lines=$((test_lines > 0 && test_lines < 3 ? test_lines : 3))
    dev_lines=$((dev_lines > 0))
fi

singing_stage() {
    if begin 9 "Singing the test lines" "${exp}/sung/.done" "${sung_from[@]}" \
        "${test_scores}"/* "${test_lines}" "${data}/.done" "${dev_lines}"; then
        "${scoring[@]}" plan --scores "${test_scores}" --test_lines "${test_lines}" \
            --dev "${data}/dev" --dev_lines "${dev_lines}" --out "${exp}/sung"
        ${decode_cmd} --gpu "$((ngpu > 0))" --num_threads "${nj}" "JOB=1:${shards}" \
            "${exp}/log/sing.JOB.log" "${sing[@]}" --out "${exp}/sung" --job JOB --jobs "${shards}"
        finish
    fi
}

scoring_stage() {
    if begin 10 "Scoring" "${exp}/.score.done" "${exp}/sung/.done" "${whisper}"; then
        ${decode_cmd} --gpu "$((ngpu > 0))" --num_threads "${cores}" "${exp}/log/score.log" \
            "${scoring[@]}" score --sung "${exp}/sung" --whisper "${whisper}" \
            --cache "${expdir}/.references" --jobs "${cores}" --out "${exp}"
        finish
    fi
    sed '/^## Transcripts/,$d' "${exp}/RESULTS.md"
    [[ ! -d ${exp}/voice ]] || echo "Sing with: bisinger sing SCORE -o OUT.wav --voice ${exp}/voice"
}
