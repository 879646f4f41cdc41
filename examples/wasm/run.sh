#!/bin/sh
# Usage: run.sh LLVM_BIN OUTPUT_FOLDER
# With the tailor-cc on PATH, makes one WebAssembly module smaller and trains another under node.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
llvm_bin=$(cd "$1" && pwd)
mkdir -p "$2"
cd "$2"

# clang 22 prefers the name wasm32-wasip1, under which it misses Debian 12's libraries.
for_wasi() {
    "$@" --target=wasm32-wasi -Wno-deprecated -Wl,--strip-all
}

run() {
    node --no-warnings "$here/run-wasi.mjs" "$@"
}

# Usage: compare MODULE MODULE [ARGUMENT...]
compare() {
    first=$1
    second=$2
    shift 2
    run "$first" "$@" >first.txt 2>/dev/null
    run "$second" "$@" >second.txt 2>/dev/null
    diff first.txt second.txt
    echo "$first and $second both print:"
    sed 's/^/    /' second.txt
}

for_wasi "$llvm_bin/clang++" -Oz -flto -fno-exceptions "$here/station.cpp" -o plain.wasm
for_wasi tailor-c++ -Oz -fno-exceptions "$here/station.cpp" -o small.wasm
compare plain.wasm small.wasm
echo "clang++: $(wc -c <plain.wasm) bytes; tailor-c++: $(wc -c <small.wasm) bytes"

build_filter() {
    for_wasi tailor-cc -O3 -D_WASI_EMULATED_PROCESS_CLOCKS "$here"/../demo/blur/*.c \
        -lwasi-emulated-process-clocks "$@"
}

rm -rf tailor-profile
build_filter -ftailor-generate -o training.wasm
run training.wasm 320 240 3 1 4 >/dev/null 2>&1
build_filter -ftailor-use=tailor-profile -ftailor-report=report.json -o fast.wasm
compare training.wasm fast.wasm 400 300 3 1 2
compare training.wasm fast.wasm 200 150 1 2 2
