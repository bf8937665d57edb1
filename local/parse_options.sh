# shellcheck shell=bash
# Source this to set a script's variables from `--name value` or `--name=value` arguments.
# The options are the lines `name=default  # help` between its marks "# Options" and "# End".
# An array collects a repeated option.

options_text=$(sed -n '/^# Options/,/^# End/p' "$0" | grep -E '^[a-z_]+=')
while (($#)); do
    if [[ $1 == -h || $1 == --help ]]; then
        printf 'Options, with their defaults:\n  --%s\n' "${options_text//$'\n'/$'\n  --'}"
        exit 0
    fi
    [[ $1 == --*=* ]] && set -- "${1%%=*}" "${1#*=}" "${@:2}"
    option=${1#--}
    option=${option//-/_}
    if [[ $1 != --* || $'\n'${options_text} != *$'\n'"${option}="* ]]; then
        echo "error: unknown option $1 (see --help)" >&2
        exit 2
    fi
    if (($# < 2)); then
        echo "error: $1 needs a value" >&2
        exit 2
    fi
    if [[ ${!option-} =~ ^(true|false)$ && ! $2 =~ ^(true|false)$ ]]; then
        echo "error: $1 is true or false, not $2" >&2
        exit 2
    fi
    if [[ ${!option-} =~ ^[0-9]+$ && ! $2 =~ ^(0|[1-9][0-9]*)$ ]]; then
        echo "error: $1 is a whole number, not $2" >&2
        exit 2
    fi
    if [[ $(declare -p "${option}") == "declare -a"* ]]; then
        eval "${option}"'+=("$2")'
    else
        printf -v "${option}" %s "$2"
    fi
    shift 2
done
