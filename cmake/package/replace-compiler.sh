#!/bin/sh
# Usage: replace-compiler.sh COMMAND... -- COUNT COMPILER... ARGUMENT...
# A launcher for CMake, which runs COMMAND in place of the COUNT words that name the compiler.
command=
index=0
while [ "$1" != -- ]; do
    index=$((index + 1))
    eval "word$index=\$1"
    command="$command \"\$word$index\""
    shift
done
shift $(($2 + 2))
eval "exec $command \"\$@\""
