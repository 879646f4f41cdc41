#compdef tailor tailor-cc tailor-c++
# Zsh completion. It reads the programs' help, so it is never stale.

local program=${(Q)words[1]/#\~\//$HOME/} line ret=1
local -a help specs commands match mbegin mend
local -i end=${words[(i)--]}

if [[ ${program:t} == tailor-c* ]]; then
    help=("${(@f)$($program --tailor-help 2>/dev/null)}")
elif [[ ${program:t} == cargo-tailor ]]; then
    help=(${"${(@f)$($program --help 2>/dev/null)}":#*SETTING*}
          ${(M)"${(@f)$(${program%cargo-tailor}tailor-cc --tailor-help 2>/dev/null)}":#  -ftailor-*})
    (( CURRENT == 2 )) && commands=(build) && _describe command commands && ret=0
elif (( end < CURRENT )); then
    shift $end words
    (( CURRENT -= end ))
    _normal
    return
else
    help=("${(@f)$($program help ${words[2,CURRENT > 3 ? 3 : CURRENT - 1]} 2>/dev/null)}")
    for line in $help; do
        if (( CURRENT == 2 )) && [[ $line =~ '^  ([a-z]+)  +(.*)' ]]; then
            commands+=("$match[1]:$match[2]")
        elif (( CURRENT == 3 )) && [[ $line =~ '^(Usage:|      ) tailor [a-z]+ ([a-z]+) ' ]]; then
            commands+=($match[2])
        fi
    done
    _describe command commands && ret=0
fi

for line in $help; do
    [[ $line =~ '^  (-[^ =]+)([ =]([^ ]+))? +(.*)' ]] || continue
    local option=$match[1] value=$match[3] text=${match[4]//\]/\\]} action=_files
    [[ $match[2] != =* ]] || option+='=-'
    [[ $value != *\|* ]] || action="(${(j: :)${(@)${(@s:|:)value}:#[A-Z]*}})"
    specs+=("*${option}[$text]${value:+:$value:$action}")
done
if (( CURRENT == 2 && $#commands )); then
    _arguments $specs && ret=0
else
    _arguments $specs '*:file:_files' && ret=0
fi
return ret
