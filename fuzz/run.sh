#!/bin/sh
# Usage: run.sh BIN TREE SECONDS [TARGET...]
# Fuzzes each target, or all, for SECONDS. TREE is a build with TAILOR_FUZZ, and keeps the inputs
# that reached new code for the next run.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
tree=$(cd "$2" && pwd)
seconds=$3
"$here/prepare.sh" "$1" "$tree/fuzzing"
shift 3
cd "$tree/fuzzing"
targets=${*:-$(ls seeds)}

status=0
printf '%-12s%12s%8s\n' target executions edges
for target in $targets; do
    mkdir -p "corpus/$target"
    if FUZZ_TARGET=$target "$tree/fuzz/fuzzer" -max_total_time="$seconds" -max_len=32768 \
        -timeout=20 -print_funcs=0 -dict="$here/words.dict" -artifact_prefix="$PWD/$target-" \
        "corpus/$target" "seeds/$target" >"$target.log" 2>&1; then
        awk -v target="$target" \
            '$2 == "DONE" { printf "%-12s%12d%8d\n", target, substr($1, 2), $4 }' "$target.log"
    else
        echo "$target FAILED; see $PWD/$target.log"
        grep -a -E 'broken promise|runtime error|SUMMARY|written to' "$target.log" || true
        status=1
    fi
done
exit $status
