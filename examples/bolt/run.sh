#!/bin/sh
# Usage: run.sh LLVM_BIN OUTPUT_FOLDER [TRAINING_ARGUMENTS OTHER_ARGUMENTS CLANG_ARGUMENT...]
# Builds a program with a profile and the tailor-cc on PATH, passes it through llvm-bolt, and
# compares what the two print on other input. The default program is the demo's image filter.
set -eu

bolt=$1/llvm-bolt
mkdir -p "$2"
out=$(cd "$2" && pwd)
shift 2
[ $# -gt 0 ] || set -- '160 120 3 1 2' '200 150 1 2 2' "$(dirname "$0")"/../demo/blur/*.c
training=$1
other=$2
shift 2

# Usage: run PROGRAM ARGUMENTS
run() {
    sh -c "\"\$0\" $2" "$out/$1" >"$out/$1.out" 2>"$out/$1.log"
}

rm -rf "$out/profile" "$out/bolt.fdata"
tailor-cc -O3 -ftailor-generate="$out/profile" "$@" -o "$out/training"
run training "$training"
# With the relocations, BOLT can move whole functions.
tailor-cc -O3 -ftailor-use="$out/profile" -ftailor-report="$out/report.json" \
    -Wl,--emit-relocs "$@" -o "$out/tailored"

# Instrumenting works where perf has no branch records, as in most virtual machines.
"$bolt" "$out/tailored" -o "$out/instrumented" -instrument \
    -instrumentation-file="$out/bolt.fdata" >"$out/instrument.log"
run instrumented "$training"
"$bolt" "$out/tailored" -o "$out/bolted" -data="$out/bolt.fdata" -reorder-blocks=ext-tsp \
    -reorder-functions=cdsort -split-functions -split-all-cold -dyno-stats >"$out/bolt.log"
grep -E 'execution profile|modified layout' "$out/bolt.log"

run tailored "$other"
run bolted "$other"
cmp "$out/tailored.out" "$out/bolted.out"
echo "Both programs print the same $(wc -c <"$out/bolted.out") bytes."
