# shellcheck shell=bash
# Decide which stages run. The caller sets `stage` and `stop_stage`.
#
# A finished stage leaves a stamp: a digest of its settings and input files, among which is the
# stamp of the stage before. So finished work is skipped, and work that is stale is not.

die() {
    echo "error: $*" >&2
    exit 1
}

# A relative path is looked for where the user stands, and then in the recipe.
locate() {
    local beside_user=${called_from:-${PWD}}/$1
    if [[ $1 != /* && -e ${beside_user} && ! ${beside_user} -ef $1 ]]; then
        echo "${beside_user}"
    else
        [[ -e $1 ]] || die "$1: no such file or folder"
        echo "$1"
    fi
}

listing() {
    find -L "$1" -type f -printf '%P %s %T@\n' | LC_ALL=C sort | cksum
}

digest() {
    local item
    for item in "$@"; do
        if [[ -f ${item} ]]; then cat -- "${item}"; else printf '%s\n' "${item}"; fi
    done | cksum
}

# begin NUMBER TITLE STAMP INPUT...: true if the stage is to run. `finish` then stamps it.
begin() {
    local number=$1 title=$2
    stamp=$3
    shift 3
    ((number <= ${stop_stage:?})) || exit 0
    wanted=$(digest "$@")
    if [[ -f ${stamp} && $(<"${stamp}") == "${wanted}" ]]; then
        ((number < ${stage:?})) || echo "Stage ${number}: ${title}: already done"
        return 1
    fi
    if ((number < stage)); then
        die "stage ${number} (${title}) is unfinished or out of date: run with --stage ${number}"
    fi
    echo "Stage ${number}: ${title}"
    rm -f "${stamp}"
    mkdir -p "$(dirname "${stamp}")"
    find "$(dirname "${stamp}")" -maxdepth 1 -name '.draft*' -delete # What a killed run left.
    started=${SECONDS}
}

finish() {
    echo "${wanted}" >"${stamp}"
    echo "Finished in $((SECONDS - started)) s"
}
