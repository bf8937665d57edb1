# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# Stages 5 and 6, by ESPnet's runner.

task=espnet_bisinger.training.task
espnet=(--config "${train_config}" --token_list "${tokens}" --singers "${singers}")
for set in train:tr_no_dev valid:dev; do
    # ESPnet takes ready-made features as "singing" for statistics, and as "feats" to train.
    for stream in text,text,text label,label,duration score.scp,score,score feats.scp,singing,npy \
        feats.scp,feats,npy pitch.scp,pitch,npy utt2sid,sids,text_int utt2lid,lids,text_int; do
        espnet+=("--${set%:*}_data_path_and_name_and_type" "${raw}/${set#*:}/${stream}")
    done
done

statistics_stage() {
    if begin 5 "Statistics" "${stats}/.done" "${dump}/.tokens.done" "${tokens}"; then
        ${train_cmd} "${dump}/log/stats.log" python -m "${task}" "${espnet[@]}" \
            --collect_stats true --batch_size 64 --normalize none --log_level WARNING --output_dir "${stats}"
        finish
    fi
}

training_stage() {
    train 6 "Training" "${exp}" "${task}" "${stats}/.done" "${train_config}" "${extra_args[@]}" -- \
        "${espnet[@]}" --normalize_conf "stats_file=${stats}/train/feats_stats.npz" \
        --train_shape_file "${stats}/train/feats_shape" \
        --valid_shape_file "${stats}/valid/feats_shape" "${extra_args[@]}"
}
