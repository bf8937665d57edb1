# shellcheck shell=bash disable=SC2034,SC2154  # The variables are those of svs.sh.
# Stage 7: the vocoder.

vocoder_stage() {
    if begin 7 "Vocoder: the built-in one needs no training" "${exp}/.vocoder.done" "${exp}/.train.done"; then
        finish
    fi
}
