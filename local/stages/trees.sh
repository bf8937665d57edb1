# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# What CLUSTERGEN's singing and speech share.

for option in init_voice train_args vocoder_args; do
    [[ -z ${!option} ]] || die "CLUSTERGEN takes no --${option}: its settings are in ${train_config}"
done
[[ ${vocoder} == builtin ]] || die "CLUSTERGEN has its own vocoder, and takes no --vocoder"
trees=(python -m espnet_bisinger.recipe.clustergen)

packing_stage() {
    if begin 8 "Packing" "${exp}/voice/.done" "${exp}/.vocoder.done" "${exp}"/trees/* "${data}/CARD.md"; then
        "${trees[@]}" pack --exp "${exp}" --card "${data}/CARD.md"
        finish
    fi
}
