# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# `svs: bisinger`: trained by ESPnet's runner, and packed as a voice.

. local/stages/espnet.sh

packing_stage() {
    if begin 8 "Packing" "${exp}/voice/.done" "${exp}/.vocoder.done" "${exp}/${inference_model}" \
        "${exp}/config.yaml" "${inference_config}" "${data}/CARD.md"; then
        "${run_stage[@]}" pack --exp "${exp}" --weights "${exp}/${inference_model}" \
            --tokens "${tokens}" --singers "${singers}" --source "${raw}/tr_no_dev" \
            --decode "${inference_config}" --card "${data}/CARD.md" --vocoder "${vocoder_folder}"
        finish
    fi
    ((ngpu == 0)) || sing=(python -m espnet_bisinger.recipe.batched sing --voice "${exp}/voice"
        --vocoder "${vocoder_folder}" --device cuda)
}
