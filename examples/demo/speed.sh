#!/bin/sh
# Usage: speed.sh TAILOR_BIN LLVM_BIN OUTPUT_FOLDER
# Builds an image filter with stock PGO and with `tailor build`, and compares results and times.
# PAIRS is how many pairs of runs to time.
set -eu

tailor_bin=$(cd "$1" && pwd)
llvm_bin=$(cd "$2" && pwd)
sources=$(cd "$(dirname "$0")/blur" && pwd)
pairs=${PAIRS:-7}
mkdir -p "$3"
cd "$3"

# Arguments: width, height, channels, radius, passes.
training_small='./blur 320 240 3 1 4'
training_large='./blur 800 600 3 1 2'
run_measured() {
    "$1" 1280 720 3 1 12
}
run_unlike_training() {
    "$1" 200 150 1 2 2
}

stock_clang() {
    "$llvm_bin/clang" -O3 -gline-tables-only -flto -fuse-ld=lld "$sources"/*.c "$@"
}

# Usage: compare RUN
compare() {
    "$1" ./blur-pgo >pgo.txt 2>/dev/null
    "$1" ./blur >tailored.txt 2>/dev/null
    if ! diff pgo.txt tailored.txt; then
        echo "The two programs printed different results. This is a bug in Tailor." >&2
        exit 1
    fi
    sed 's/^/    /' tailored.txt
}

milliseconds() {
    { run_measured "$1" >/dev/null; } 2>&1
}

# Usage: median AWK_EXPRESSION
median() {
    awk "{ print $1 }" times.txt | sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'
}

echo "Building with clang -O3, link-time optimization and PGO..."
rm -rf stock-profile
stock_clang -fprofile-generate=stock-profile -o blur
sh -c "$training_small && $training_large" >/dev/null 2>&1
"$llvm_bin/llvm-profdata" merge stock-profile -o stock.profdata
stock_clang -fprofile-use=stock.profdata -o blur-pgo

echo "Building with tailor build, on the same training..."
TAILOR_FLAGS="${TAILOR_FLAGS:-} -ftailor-report=report.json" "$tailor_bin/tailor" build \
    --train "$training_small >/dev/null 2>&1" --train "$training_large >/dev/null 2>&1" \
    -- cc -O3 -gline-tables-only "$sources"/*.c -o blur
"$tailor_bin/tailor" report report.json --html report.html

printf '\nBoth filters print, for a larger image and for settings that training never saw:\n'
compare run_measured
compare run_unlike_training

# Each goes first in turn, so that neither gains from its place.
export LC_ALL=C
for pair in $(seq "$pairs"); do
    if [ $((pair % 2)) = 1 ]; then
        stock=$(milliseconds ./blur-pgo)
        tailored=$(milliseconds ./blur)
    else
        tailored=$(milliseconds ./blur)
        stock=$(milliseconds ./blur-pgo)
    fi
    echo "$stock $tailored"
done >times.txt

printf '\nclang -O3 with PGO:  %.0f ms\n' "$(median "\$1")"
printf 'tailor build:        %.0f ms\n' "$(median "\$2")"
printf 'Speed-up:            %.2fx (processor time; median of %d alternating pairs)\n' \
    "$(median "\$1 / \$2")" "$pairs"
echo "Report:              $3/report.html"
