#!/usr/bin/env bash
# The stages that recipes share. Stages 1 to 6 mean what they do in ESPnet's svs.sh.
set -euo pipefail

# Options
stage=1                            # First stage.
stop_stage=10                      # Last stage.
ngpu=0                             # GPUs to train on, in each node. Singing then uses one too.
num_nodes=1                        # Machines to train on, through the scheduler in cmd.sh.
nproc=1                            # Processes to train with, on one machine's CPUs.
shards=1                           # Jobs that share the features and the singing between them.
nj=0                               # Processes in each job; 0 is one for each core.
tag=                               # Results go to exp/TAG; by default, the config's name.
smoke=false                        # Shrink data and training, to try every stage in minutes.
corpus=()                          # KIND:PATH, repeatable. Else those in db.sh, else the demo.
registry=                          # A file of readings for the corpora's words.
aligner=builtin                    # Or mfa.
converter=builtin                  # Or so-vits-svc.
system=                            # 1 to 5: the paper's Table 6.
ablation=                          # 1 to 6: the paper's Table 8.
init_voice=                        # A packed voice to fine-tune, or default.
data_config=conf/data.yaml         # The sizes of synthetic data.
train_config=                      # conf/train.yaml, or the one that --init_voice or --vocoder needs.
train_args=                        # More arguments for ESPnet's trainer.
vocoder=builtin                    # Or hifigan, to train one, or the path of a trained one.
vocoder_config=conf/vocoder.yaml   # Or conf/tuning/vocoder_v1.yaml, the paper's size.
vocoder_args=                      # More arguments for the vocoder's trainer.
inference_config=conf/decode.yaml  # The packed voice's sampler.
inference_model=latest.pth         # The checkpoint to pack.
test_scores=testset                # A folder of scores to sing and score.
test_lines=0                       # Sing and score only this many of them; 0 is all.
dev_lines=20                       # Held-out utterances to sing and measure against their recordings.
whisper=openai/whisper-small       # The listener for lyric error: a hub name or a folder.
datadir=                           # data, with a suffix for a smoke run or a system.
dumpdir=                           # dump, likewise, and one for other audio settings.
expdir=exp                         # Where experiments go.
# End

. local/parse_options.sh
. local/stages.sh
[[ ${aligner} =~ ^(builtin|mfa)$ ]] || die "--aligner is builtin or mfa"
[[ ${converter} =~ ^(builtin|so-vits-svc)$ ]] || die "--converter is builtin or so-vits-svc"
[[ -z ${init_voice} ]] || train_config=${train_config:-conf/tuning/finetune.yaml}
[[ ${vocoder} == builtin ]] || train_config=${train_config:-conf/tuning/train_mel.yaml}
train_config=$(locate "${train_config:-conf/train.yaml}")
inference_config=$(locate "${inference_config}")
data_config=$(locate "${data_config}")
. ./db.sh
if ((${#corpus[@]} == 0)); then
    for kind in m4singer nus48e db4 opencpop diffsinger muskits folder; do
        variable=${kind^^}_CORPUS
        [[ -z ${!variable-} ]] || corpus+=("${kind}:${!variable}")
    done
fi
data_inputs=("${data_config}" "${smoke}" "${aligner}" "${converter}" "${VOICE_PARTS-}" "${SO_VITS_MODEL-}")
if [[ -n ${registry} ]]; then
    registry=$(locate "${registry}")
    data_inputs+=("${registry}")
fi
for index in "${!corpus[@]}"; do
    [[ ${corpus[index]} == *:?* ]] || die "--corpus takes KIND:PATH, not ${corpus[index]}"
    path=${corpus[index]#*:}
    path=$(locate "${path/#\~\//${HOME}/}")
    corpus[index]=${corpus[index]%%:*}:${path}
    data_inputs+=("${corpus[index]}" "$(listing "${path}")")
done
. ./path.sh
. ./cmd.sh
. local/runner.sh

run_stage=(python -m espnet_bisinger.recipe.stages)
described=$("${run_stage[@]}" describe --config "${train_config}")
read -r family audio_name audio <<<"${described}"
[[ ${family} == speech ]] || test_scores=$(locate "${test_scores}")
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
data=${datadir:-data${suffix}}
dump=${dumpdir:-dump${suffix}}
# Other audio settings get a dump of their own, unless the plain one already holds their features.
# The speech family keeps its analyses apart by itself.
if [[ -z ${dumpdir} && ${audio_name} != default && ${family} != speech &&
    $(cat "${dump}/raw/org/.done" 2>/dev/null) != "$(digest "${data}/.done" "${data}"/{tr_no_dev,dev}/* "${audio}")" ]]; then
    dump+=_${audio_name}
fi
exp=${expdir}/${tag:-$(basename "${train_config}" .yaml)${suffix}}
raw=${dump}/raw
stats=${dump}/stats
tokens=${dump}/tokens.txt
singers=${raw}/org/singers.json

. local/stages/corpus.sh
. local/stages/vocoder.sh
. local/stages/scoring.sh
# A family of models defines the stages that are its own, and may replace any of those above.
# shellcheck source=local/families/bisinger.sh
. "local/families/${family}.sh"

data_stage
feature_stages
statistics_stage
training_stage
vocoder_stage
packing_stage
singing_stage
scoring_stage
