# shellcheck shell=bash
# Completion for the shesh programs, read from their own --help.
_shesh() {
    local program=$1 word=$2 previous=$3 help words=''
    if [[ ${program##*/} == shesh-train ]]; then
        help=$("$program" --help 2>/dev/null)
    elif ((COMP_CWORD > 1)); then
        help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null)
    else
        words=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p')
    fi
    if [[ $word == -* ]]; then
        words="--help $(sed -n -e 's/^  --\[no-\]\([a-z-]*\).*/--\1 --no-\1/p' \
            -e 's/^  \(--[a-z-]*\).*/\1/p' <<<"$help")"
    elif [[ $previous =~ ^--[a-z-]+$ ]]; then
        words=$(sed -n "s/^  $previous \([a-z]*|[a-z|]*\).*/\1/p" <<<"$help" | tr '|' ' ')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word" | sort -u)
}
complete -o default -F _shesh shesh shesh-train shesh-bench
