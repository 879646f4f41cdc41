#!/bin/sh
# Usage: run.sh OUT
# Builds optimize.c in the folder OUT, and merges and specializes subject.c with it.
# pkg-config must find Tailor: set PKG_CONFIG_PATH to PREFIX/lib/pkgconfig. CFLAGS is passed on.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
clang=$(pkg-config --variable=llvm_bindir tailor)/clang
mkdir -p "$1"
cd "$1"

# shellcheck disable=SC2046,SC2086
"$clang" ${CFLAGS-} "$here/optimize.c" $(pkg-config --cflags --libs tailor) \
    -Xlinker -rpath="$(pkg-config --variable=libdir tailor)" -o optimize

"$clang" -Oz -c -emit-llvm "$here/subject.c" -o small.bc
./optimize merge small.bc merged.bc > merged.txt
"$clang" -Oz merged.bc -o merged
./merged

"$clang" -O2 -Xclang -disable-llvm-passes -c -emit-llvm "$here/subject.c" -o plain.bc
./optimize instrument plain.bc training.bc generate=profile > training.txt
"$clang" -O2 training.bc "$(pkg-config --variable=profile_runtime tailor)" -o training
./training
./optimize specialize plain.bc specialized.bc use=profile > specialized.txt
"$clang" -O2 specialized.bc -o specialized
./specialized

grep -E 'estimated cost|"(functions_merged|bytes_saved|expected_gain_percent)"' \
    merged.txt specialized.txt
