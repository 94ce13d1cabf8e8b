# Bash completion for each of the simt programs. The words come from the program's own --help and lists.
# shellcheck shell=bash

# _simt_offer PREFIX: offers the lines of standard input that start with PREFIX.
_simt_offer() {
    local word
    while read -r word; do
        [[ $word == "$1"* ]] && COMPREPLY+=("$word")
    done
}

# _simt_values PROGRAM OPTION: prints what the option takes, unless that is a file or free text.
_simt_values() {
    local word run=${1%simt-*}simt-run
    case $2 in
    --gpu | --trace | --color | --vector-build)
        "$run" --help | sed -n "s/^  $2 [^ ]*  *//p" | sed 's/ (default)//; s/, or a file.*//; s/;.*//' |
            tr -s ', ' '\n' | grep -x '[a-z][a-z0-9]*' | grep -vx or
        ;;
    --set) "$run" --list-settings | sed -n 's/ = .*/=/p' ;;
    --expect) "$run" --list-figures | sed 's/ .*/=/' ;;
    --kernel)
        for word in "${COMP_WORDS[@]}"; do
            case $word in
            *.cu | *.cl | *.ptx) "$run" "$word" --list-kernels | sed 's/[(<].*//' ;;
            esac
        done
        ;;
    *) "$1" --help | sed -n "s/^  $2 \([a-z][a-z]*|[a-z|]*\) .*/\1/p" | tr '|' '\n' ;;
    esac
}

# With nothing to offer, bash completes the names of files.
_simt() {
    local program=${1/#\~/$HOME} current=$2 previous=$3
    COMPREPLY=()
    if [[ $current == -* ]]; then
        _simt_offer "$current" < <("$program" --help 2>/dev/null | sed -n 's/^  \(-.*\)/\1/p' | sed 's/  .*//' |
            tr -s ', ' '\n')
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        _simt_offer "$current" < <(_simt_values "$program" "$previous" 2>/dev/null)
        [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
    fi
    return 0
}

# It is installed under each program's name.
complete -o default -F _simt "${BASH_SOURCE[0]##*/}"
