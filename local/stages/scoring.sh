# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# Stages 9 and 10: sing the test lines, and score them.

sing=(python -m espnet_bisinger.recipe.scoring sing --voice "${exp}/voice")

singing_stage() {
    if begin 9 "Singing the test lines" "${exp}/sung/.done" "${exp}/voice/.done" "${test_scores}"/*; then
        ${decode_cmd} "${exp}/log/sing.log" "${sing[@]}" \
            --scores "${test_scores}" --out "${exp}/sung" --smoke "${smoke}"
        finish
    fi
}

scoring_stage() {
    if begin 10 "Scoring" "${exp}/.score.done" "${exp}/sung/.done" "${whisper}"; then
        ${decode_cmd} "${exp}/log/score.log" python -m espnet_bisinger.recipe.scoring score --scores "${test_scores}" \
            --audio "${exp}/sung" --whisper "${whisper}" --out "${exp}/RESULTS.md" --smoke "${smoke}"
        finish
    fi
    sed '/^| Line /,$d' "${exp}/RESULTS.md"
    echo "Sing with: bisinger sing SCORE -o OUT.wav --voice ${exp}/voice"
}
