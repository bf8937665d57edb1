# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# Stage 7: the vocoder. It leaves vocoder_folder, which is empty for the built-in one.

vocoder_tools=(python -m espnet_bisinger.recipe.vocoder)
vocoder_folder=
if [[ ${vocoder} == hifigan ]]; then
    vocoder_config=$(locate "${vocoder_config}")
    read -ra vocoder_options <<<"${vocoder_args}"
    ! ${smoke} || vocoder_options=(--max_epoch 1 --num_iters_per_epoch 2 --batch_size 2 "${vocoder_options[@]}")
elif [[ ${vocoder} != builtin ]]; then
    [[ -e ${vocoder} || -e ${called_from:-.}/${vocoder} ]] ||
        die "--vocoder is builtin, hifigan or the path of a trained one, not ${vocoder}"
    vocoder=$(locate "${vocoder}")
    "${vocoder_tools[@]}" check --source "${vocoder}" --config "${train_config}" # Before any training.
fi

vocoder_stage() {
    local title="Vocoder: the built-in one needs no training" inputs=()
    if [[ ${vocoder} == hifigan ]]; then
        train_vocoders
        title="Vocoder: export" inputs=("${vocoder_folder}/latest.pth")
    elif [[ ${vocoder} != builtin ]]; then
        vocoder_folder=${exp}/given_vocoder
        title="Vocoder: ${vocoder}" inputs=("${vocoder}" "${vocoder}/vocoder.onnx")
        [[ -d ${vocoder} ]] || inputs+=("$(dirname "${vocoder}")"/{config.yml,stats.*})
    fi
    if begin 7 "${title}" "${exp}/.vocoder.done" "${exp}/.train.done" "${inputs[@]}"; then
        case ${vocoder} in
            builtin) ;;
            hifigan) "${vocoder_tools[@]}" export --folder "${vocoder_folder}" ;;
            *) "${vocoder_tools[@]}" adopt --source "${vocoder}" --config "${train_config}" --out "${vocoder_folder}" ;;
        esac
        finish
    fi
}

train_vocoders() {
    # Named by what it depends on, so that all models on the same features share one vocoder.
    local recipe=("${raw}/.done" "${vocoder_config}" "${vocoder_options[@]}") name
    name=$(digest "${recipe[@]}")
    vocoder_folder=${expdir}/vocoder_${name%% *}
    train_vocoder "training" "${raw}" "${recipe[@]}" --
    [[ ${family} == bisinger ]] || return 0

    local first=${vocoder_folder}/latest.pth predicted=${exp}/predicted
    if begin 7 "Vocoder: the model's own features" "${predicted}/.done" "${raw}/.done" \
        "${exp}/${inference_model}" "${inference_config}"; then
        ${decode_cmd} --gpu "$((ngpu > 0))" --num_threads "${cores}" "${exp}/log/predict.log" \
            "${vocoder_tools[@]}" predict --exp "${exp}" --weights "${exp}/${inference_model}" \
            --decode "${inference_config}" --raw "${raw}" --out "${predicted}" --ngpu "${ngpu}"
        finish
    fi
    name=$(digest "${first}" "${predicted}/.done")
    vocoder_folder=${exp}/vocoder_${name%% *}
    train_vocoder "fine-tuning" "${predicted}" "${first}" "${predicted}/.done" -- --init_param "${first}"
}

# train_vocoder TITLE FEATURES INPUT... -- ARGUMENT...
train_vocoder() {
    local title=$1 features=$2 arguments set stream
    shift 2
    arguments=(--config "${vocoder_config}" --audio "$("${vocoder_tools[@]}" audio --config "${train_config}")")
    for set in train:tr_no_dev valid:dev; do
        arguments+=("--${set%:*}_shape_file" "${features}/${set#*:}/feats.scp")
        for stream in wav.scp,wav,text feats.scp,feats,npy pitch.scp,pitch,npy; do
            arguments+=("--${set%:*}_data_path_and_name_and_type" "${features}/${set#*:}/${stream}")
        done
    done
    train 7 "Vocoder: ${title}" "${vocoder_folder}" espnet_bisinger.training.vocoder_task "$@" \
        "${arguments[@]}" "${vocoder_options[@]}"
}
