# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# Stages 5 and 6, by ESPnet's runner.

espnet=(python -m espnet_bisinger.training.task --config "${train_config}" --token_list "${tokens}"
    --singers "${singers}")
for set in train:tr_no_dev valid:dev; do
    # ESPnet takes ready-made features as "singing" for statistics, and as "feats" to train.
    for stream in text,text,text label,label,duration score.scp,score,score feats.scp,singing,npy \
        feats.scp,feats,npy pitch.scp,pitch,npy utt2sid,sids,text_int utt2lid,lids,text_int; do
        espnet+=("--${set%:*}_data_path_and_name_and_type" "${raw}/${set#*:}/${stream}")
    done
done

statistics_stage() {
    if begin 5 "Statistics" "${stats}/.done" "${dump}/.tokens.done" "${tokens}"; then
        ${train_cmd} "${dump}/log/stats.log" "${espnet[@]}" \
            --collect_stats true --batch_size 64 --normalize none --log_level WARNING --output_dir "${stats}"
        finish
    fi
}

training_stage() {
    # ESPnet would resume from any checkpoint that it finds, whatever that was trained on.
    training_inputs=("${stats}/.done" "${train_config}" "${extra_args[@]}")
    if ((stop_stage >= 6)) && [[ -f ${exp}/checkpoint.pth &&
        $(cat "${exp}/.train.started") != "$(digest "${training_inputs[@]}")" ]]; then
        die "${exp} was trained with other data or settings: choose another --tag, or remove it"
    fi
    if begin 6 "Training" "${exp}/.train.done" "${training_inputs[@]}"; then
        echo "${wanted}" >"${exp}/.train.started"
        ${cuda_cmd} --gpu "${ngpu}" "${exp}/train.log" "${espnet[@]}" \
            --normalize_conf "stats_file=${stats}/train/feats_stats.npz" \
            --train_shape_file "${stats}/train/feats_shape" \
            --valid_shape_file "${stats}/valid/feats_shape" \
            --ngpu "${ngpu}" --multiprocessing_distributed true --resume true --output_dir "${exp}" \
            "${extra_args[@]}"
        finish
    fi
}
