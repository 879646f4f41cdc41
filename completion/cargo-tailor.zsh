#compdef cargo-tailor
# cargo's own completion calls this function too, with `tailor` as the first word.

[[ $words[1] != tailor ]] || words[1]=cargo-tailor
_tailor "$@"
