# Bash completion for Tailor's programs. It reads their help, so it is never stale.
# shellcheck shell=bash

# The helpers take a help text on standard input.
_tailor_options() {
    sed -n -E 's/^  (-[^ =]+=?).*/\1/p'
}

# Usage: _tailor_choices OPTION
_tailor_choices() {
    [[ $1 =~ ^-[a-z-]+$ ]] || return 0
    sed -n -E "s/^  $1[ =]([^ ]*\|[^ ]*).*/\1/p" | tr '|' '\n' | grep -v '[A-Z]'
}

# Prints the words that may stand at the cursor, or nothing where a file's name may.
_tailor_candidates() {
    local program=${COMP_WORDS[0]/#\~\//$HOME/} word=${COMP_WORDS[COMP_CWORD]}
    local previous=${COMP_WORDS[COMP_CWORD - 1]} before=("${COMP_WORDS[@]:1:COMP_CWORD-1}")
    local question=(help "${before[@]:0:2}")
    [[ ${program##*/} != tailor-c* ]] || question=(--tailor-help)
    [[ ${program##*/} != cargo-tailor ]] || question=(--help)
    [[ " ${before[*]} " != *" -- "* ]] || return 0
    # Bash makes a word of the = in --goal=size.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}

    "$program" "${question[@]}" 2>/dev/null | if [[ $word == -* ]]; then
        _tailor_options | grep -v SETTING
        [[ ${question[*]} != --help ]] ||
            "${program%cargo-tailor}tailor-cc" --tailor-help | _tailor_options | grep ^-ftailor-
    elif [[ ${question[*]} == --help ]]; then
        [[ $COMP_CWORD != 1 ]] || echo build
    elif [[ $previous == -* ]]; then
        _tailor_choices "$previous"
    elif [[ ${question[*]} == help ]]; then
        sed -n -E '/^Commands:/,/^$/s/^  ([^ ]+).*/\1/p'
    elif [[ ${#question[@]} == 2 && $previous =~ ^[a-z]+$ ]]; then
        sed -n -E "s/^(Usage:|      ) tailor $previous ([a-z]+) .*/\2/p"
    fi
}

_tailor() {
    local candidate word=${COMP_WORDS[COMP_CWORD]#=}
    COMPREPLY=()
    while read -r candidate; do
        [[ $candidate != "$word"* ]] || COMPREPLY+=("$candidate")
    done < <(_tailor_candidates)
    [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
    # `tailor cost` takes either `diff` or files.
    if [[ ${COMP_WORDS[COMP_CWORD - 1]} == cost && $word != -* && ${#COMPREPLY[@]} != 0 ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
        compopt -o filenames 2>/dev/null
    fi
    return 0
}

complete -o default -F _tailor tailor tailor-cc tailor-c++ cargo-tailor
