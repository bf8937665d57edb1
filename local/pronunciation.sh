#!/usr/bin/env bash
# The stages of egs/pronunciation: a backbone that reads raw text, and a tag that it teaches itself.
set -euo pipefail

# Options
stage=1                                   # First stage.
stop_stage=10                             # Last stage.
ngpu=0                                    # GPUs to train the backbone on.
nj=0                                      # Processes that prepare data; 0 is one for each core.
tag=                                      # Results go to exp/TAG; by default, the config's name.
smoke=false                               # Shrink everything, to try every stage in minutes.
data_config=conf/pronunciation_data.yaml  # The words, the renderer and the recogniser.
train_config=conf/pronunciation.yaml      # Or conf/pronunciation_transformer.yaml.
pool="test"                               # The unseen words to score. Tune on dev.
whisper=openai/whisper-base               # Checks the recogniser: a hub name or a folder.
expdir=exp                                # Where experiments go.
# End

. local/parse_options.sh
. local/stages.sh
[[ ${pool} =~ ^(dev|test)$ ]] || die "--pool is dev or test"
data_config=$(locate "${data_config}")
train_config=$(locate "${train_config}")
. ./path.sh
. ./cmd.sh
. local/runner.sh

run_stage=(python -m espnet_bisinger.pronunciation.stages)
described=$("${run_stage[@]}" describe --data_config "${data_config}" --config "${train_config}" \
    --smoke "${smoke}")
{
    read -r words && read -r renderer && read -r recogniser && read -r teachers &&
        read -r adapter && read -r trial && read -r backbone && read -r model
} <<<"${described}"
suffix=
smoke_args=()
if ${smoke}; then
    suffix=_smoke
    smoke_args=(--max_epoch 1 --num_iters_per_epoch 4)
fi
data=data${suffix}
dump=dump${suffix}
exp=${expdir}/${tag:-$(basename "${train_config}" .yaml)${suffix}}
shared=(--config "${data_config}" --data "${data}" --dump "${dump}" --smoke "${smoke}")
own=(--config "${train_config}" --dump "${dump}" --exp "${exp}")

# step NUMBER TITLE FOLDER FUNCTION INPUT... -- ARGUMENT...: leaves FOLDER/.FUNCTION.done.
step() {
    local number=$1 title=$2 folder=$3 function=$4 inputs=()
    shift 4
    while [[ $1 != -- ]]; do
        inputs+=("$1")
        shift
    done
    begin "${number}" "${title}" "${folder}/.${function}.done" "${inputs[@]}" || return 0
    ${train_cmd} --num_threads "${nj}" "${folder}/log/${function}.log" \
        "${run_stage[@]}" "${function}" "${@:2}"
    finish
}

step 1 "Words and Mei's speech" "${data}" data "${words}" -- \
    --config "${data_config}" --out "${data}" --smoke "${smoke}" --jobs "${nj}"
step 2 "Features and tokens" "${dump}" features "${data}/.data.done" -- \
    --data "${data}" --dump "${dump}" --jobs "${nj}"
step 3 "Renderer" "${dump}" renderer "${dump}/.features.done" "${renderer}" -- \
    "${shared[@]}" --jobs "${nj}"
step 4 "Mora recogniser" "${dump}" recogniser "${dump}/.features.done" "${recogniser}" -- \
    "${shared[@]}"

espnet=(--config "${train_config}" --token_type bpe --bpemodel "${dump}/tokens.model"
    --token_list "${dump}/tokens.txt" "${smoke_args[@]}")
for set in train:tr_no_dev valid:dev; do
    espnet+=("--${set%:*}_data_path_and_name_and_type" "${data}/${set#*:}/text,text,text"
        "--${set%:*}_data_path_and_name_and_type" "${dump}/${set#*:}/speech.scp,speech,npy"
        "--${set%:*}_shape_file" "${dump}/${set#*:}/speech_shape")
done
train 5 "Backbone" "${exp}" espnet_bisinger.pronunciation.task "${dump}/.features.done" \
    "${backbone}" -- "${espnet[@]}"

step 6 "Teachers" "${exp}" teachers "${exp}/.train.done" "${dump}"/.{renderer,recogniser}.done \
    "${teachers}" -- "${own[@]}" --data "${data}" --smoke "${smoke}"
step 7 "Adapter" "${exp}" adapter "${exp}/.teachers.done" "${adapter}" -- \
    "${own[@]}" --smoke "${smoke}"
if [[ ${model} == reader ]]; then
    step 8 "Packing" "${exp}" pack "${exp}/.adapter.done" -- "${own[@]}" --data "${data}"
elif ((stage <= 8 && stop_stage >= 8)); then
    echo "Stage 8: Packing: skipped, as only tts: reader can be packed as a voice"
fi
step 9 "Trial on unseen words" "${exp}" trial "${exp}/.adapter.done" "${trial}" "pool ${pool}" -- \
    "${own[@]}" --data "${data}" --pool "${pool}" --smoke "${smoke}" --jobs "${nj}"
step 10 "Whisper and results" "${exp}" score "${exp}/.trial.done" "${whisper}" -- \
    --exp "${exp}" --whisper "${whisper}"

cat "${exp}/RESULTS.md"
[[ ${model} != reader ]] ||
    echo "Speak with: bisinger speak \"|橋[ハシ']を渡る。\" -o OUT.wav --voice ${exp}/voice"
