# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# ESPnet's own models: trained by its runner, and sung from the checkpoint, as no voice is packed.

. local/stages/espnet.sh

baselines=(python -m espnet_bisinger.recipe.baselines)
task=$("${baselines[@]}" task --config "${train_config}")
[[ -z ${init_voice} ]] || die "--init_voice fine-tunes a BiSinger voice, not a baseline"
if [[ ${task} == *.visinger ]]; then
    [[ ${vocoder} == builtin ]] || die "VISinger2 makes its own samples, and takes no --vocoder"
    espnet=("${espnet[@]/%feats.scp,singing,npy/wav.scp,singing,text}")
fi

packing_stage() {
    if begin 8 "Packing: a baseline sings from its checkpoint" "${exp}/.pack.done" \
        "${exp}/.vocoder.done" "${exp}/${inference_model}"; then
        [[ -f ${exp}/${inference_model} ]] || die "${exp}/${inference_model}: no such checkpoint"
        finish
    fi
    sung_from=("${exp}/.pack.done")
    sing=("${baselines[@]}" sing --exp "${exp}" --weights "${exp}/${inference_model}"
        --singers "${singers}" --source "${raw}/tr_no_dev" --vocoder "${vocoder_folder}")
}
