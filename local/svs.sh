#!/usr/bin/env bash
# The stages that recipes share. Stages 1 to 6 mean what they do in ESPnet's svs.sh.
set -euo pipefail

# Options
stage=1                            # First stage.
stop_stage=10                      # Last stage.
ngpu=0                             # GPUs to train on.
nj=0                               # Processes that prepare data; 0 is one for each core.
tag=                               # Results go to exp/TAG; by default, the config's name.
smoke=false                        # Shrink data and training, to try every stage in minutes.
corpus=()                          # KIND:PATH, repeatable. Else those in db.sh, else the demo.
aligner=builtin                    # Or mfa.
converter=builtin                  # Or so-vits-svc.
system=                            # 1 to 5: the paper's Table 6.
ablation=                          # 1 to 6: the paper's Table 8.
init_voice=                        # A packed voice to fine-tune, or default.
data_config=conf/data.yaml         # The sizes of synthetic data.
train_config=                      # conf/train.yaml; with --init_voice, conf/tuning/finetune.yaml.
train_args=                        # More arguments for ESPnet's trainer.
inference_config=conf/decode.yaml  # The packed voice's sampler.
inference_model=latest.pth         # The checkpoint to pack.
test_scores=testset                # A folder of scores to sing and score.
whisper=openai/whisper-small       # The listener for lyric error: a hub name or a folder.
datadir=                           # data, with a suffix for a smoke run or a system.
dumpdir=                           # dump, likewise.
expdir=exp                         # Where experiments go.
# End

. local/parse_options.sh
. local/stages.sh
[[ ${aligner} =~ ^(builtin|mfa)$ ]] || die "--aligner is builtin or mfa"
[[ ${converter} =~ ^(builtin|so-vits-svc)$ ]] || die "--converter is builtin or so-vits-svc"
[[ -z ${init_voice} ]] || train_config=${train_config:-conf/tuning/finetune.yaml}
train_config=$(locate "${train_config:-conf/train.yaml}")
inference_config=$(locate "${inference_config}")
data_config=$(locate "${data_config}")
test_scores=$(locate "${test_scores}")
. ./db.sh
if ((${#corpus[@]} == 0)); then
    for kind in m4singer nus48e db4 opencpop diffsinger muskits folder; do
        variable=${kind^^}_CORPUS
        [[ -z ${!variable-} ]] || corpus+=("${kind}:${!variable}")
    done
fi
data_inputs=("${data_config}" "${smoke}" "${aligner}" "${converter}" "${VOICE_PARTS-}" "${SO_VITS_MODEL-}")
for index in "${!corpus[@]}"; do
    [[ ${corpus[index]} == *:?* ]] || die "--corpus takes KIND:PATH, not ${corpus[index]}"
    path=${corpus[index]#*:}
    path=$(locate "${path/#\~\//${HOME}/}")
    corpus[index]=${corpus[index]%%:*}:${path}
    data_inputs+=("${corpus[index]}" "$(listing "${path}")")
done
. ./path.sh
. ./cmd.sh

run_stage=(python -m espnet_bisinger.recipe.stages)
audio=$("${run_stage[@]}" audio --config "${train_config}")
extra_args=()
system=${system:+system${system}}${ablation:+ablation${ablation}}
suffix=${system:+_${system}}
if [[ -n ${system} ]]; then
    choice=$("${run_stage[@]}" system --name "${system}")
    extra_args+=(--svs_conf "language_style=${choice%% *}")
    data_inputs+=("${choice#* }")
fi
if [[ -n ${init_voice} ]]; then
    [[ ${init_voice} != default ]] ||
        init_voice=$(python -c 'from espnet_bisinger.voice.manifest import *; print(SHIPPED_VOICE)')
    init_voice=$(locate "${init_voice}")
    extra_args+=(--init_voice "${init_voice}")
    data_inputs+=("${init_voice}"/*)
fi
if ${smoke}; then
    suffix+=_smoke
    extra_args+=(--max_epoch 1 --num_iters_per_epoch 4 --batch_bins 1000)
fi
read -ra users_args <<<"${train_args}"
extra_args+=("${users_args[@]}")
((nj > 0)) || nj=$(python -c 'from espnet_bisinger.parallel import *; print(usable_cores())')
data=${datadir:-data${suffix}}
dump=${dumpdir:-dump${suffix}}
exp=${expdir}/${tag:-$(basename "${train_config}" .yaml)${suffix}}
raw=${dump}/raw
stats=${dump}/stats
tokens=${dump}/tokens.txt
singers=${raw}/org/singers.json

espnet=(python -m espnet_bisinger.training.task --config "${train_config}" --token_list "${tokens}"
    --singers "${singers}")
for set in train:tr_no_dev valid:dev; do
    # ESPnet takes ready-made features as "singing" for statistics, and as "feats" to train.
    for stream in text,text,text label,label,duration score.scp,score,score feats.scp,singing,npy \
        feats.scp,feats,npy pitch.scp,pitch,npy utt2sid,sids,text_int utt2lid,lids,text_int; do
        espnet+=("--${set%:*}_data_path_and_name_and_type" "${raw}/${set#*:}/${stream}")
    done
done

if begin 1 "Data preparation" "${data}/.done" "${data_inputs[@]}"; then
    ${train_cmd} "${data}/log/data.log" local/data.sh --config "${data_config}" --out "${data}" \
        --system "${system}" --init_voice "${init_voice}" --aligner "${aligner}" \
        --converter "${converter}" --smoke "${smoke}" --jobs "${nj}" --corpus "${corpus[@]}"
    finish
fi

if begin 2 "Features and ids" "${raw}/org/.done" "${data}/.done" "${data}"/{tr_no_dev,dev}/* \
    "${audio}"; then
    ${train_cmd} "${dump}/log/features.log" "${run_stage[@]}" features \
        --config "${train_config}" --data "${data}" --out "${raw}/org" --jobs "${nj}"
    finish
fi

if begin 3 "Remove long and short utterances" "${raw}/.done" "${raw}/org/.done"; then
    for set in tr_no_dev dev; do
        "${run_stage[@]}" keep --source "${raw}/org/${set}" --out "${raw}/${set}"
    done
    finish
fi

if begin 4 "Token list" "${dump}/.tokens.done" "${raw}/.done" "${raw}"/{tr_no_dev,dev}/*; then
    "${run_stage[@]}" tokens --source "${raw}/tr_no_dev" --out "${tokens}"
    finish
fi

if begin 5 "Statistics" "${stats}/.done" "${dump}/.tokens.done" "${tokens}"; then
    ${train_cmd} "${dump}/log/stats.log" "${espnet[@]}" \
        --collect_stats true --batch_size 64 --normalize none --log_level WARNING --output_dir "${stats}"
    finish
fi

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

if begin 7 "Vocoder: the built-in one needs no training" "${exp}/.vocoder.done" "${exp}/.train.done"; then
    finish
fi

if begin 8 "Packing" "${exp}/voice/.done" "${exp}/.vocoder.done" "${exp}/${inference_model}" \
    "${inference_config}" "${data}/CARD.md"; then
    "${run_stage[@]}" pack --exp "${exp}" --weights "${exp}/${inference_model}" \
        --singers "${singers}" --source "${raw}/tr_no_dev" --decode "${inference_config}" --card "${data}/CARD.md"
    finish
fi

if begin 9 "Singing the test lines" "${exp}/sung/.done" "${exp}/voice/.done" "${test_scores}"/*; then
    ${decode_cmd} "${exp}/log/sing.log" "${run_stage[@]}" sing \
        --voice "${exp}/voice" --scores "${test_scores}" --out "${exp}/sung" --smoke "${smoke}"
    finish
fi

if begin 10 "Scoring" "${exp}/.score.done" "${exp}/sung/.done" "${whisper}"; then
    ${decode_cmd} "${exp}/log/score.log" "${run_stage[@]}" score --scores "${test_scores}" \
        --audio "${exp}/sung" --whisper "${whisper}" --out "${exp}/RESULTS.md" --smoke "${smoke}"
    finish
fi
sed '/^| Line /,$d' "${exp}/RESULTS.md"
echo "Sing with: bisinger sing SCORE -o OUT.wav --voice ${exp}/voice"
