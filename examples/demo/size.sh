#!/bin/sh
# Usage: run.sh TAILOR_BIN LLVM_BIN OUTPUT_FOLDER
# Builds the example with stock clang and with Tailor, runs both, and compares their sizes.
set -eu

tailor_bin=$1
llvm_bin=$2
out=$3
here=$(dirname "$0")

# Every section that merging can shrink or grow.
code_bytes() {
    "$llvm_bin/llvm-size" -A "$1" | awk '
        $1 ~ /^\.(text|eh_frame|eh_frame_hdr|gcc_except_table)$/ { total += $2 }
        $1 ~ /^\.(rodata|data\.rel\.ro|data|rela\.dyn)$/ { total += $2 }
        END { print total }'
}

summary_field() {
    sed -n "/\"summary\"/,/}/s/.*\"$1\": \([0-9]*\).*/\1/p" "$out/report.json"
}

mkdir -p "$out"

echo "Building with clang++ -Oz, link-time optimization and identical code folding..."
"$llvm_bin/clang++" -Oz -flto -fuse-ld=lld -ffunction-sections -fdata-sections \
    -Wl,--gc-sections,--icf=safe "$here"/*.cpp -o "$out/plain"
echo "Building with tailor-c++ -Oz..."
"$tailor_bin/tailor-c++" -Oz -ftailor-report="$out/report.json" "$here"/*.cpp -o "$out/tailored"
"$tailor_bin/tailor" report "$out/report.json" --html "$out/report.html"

"$out/plain" >"$out/plain.txt"
"$out/tailored" >"$out/tailored.txt"
if ! diff "$out/plain.txt" "$out/tailored.txt"; then
    echo "The two programs printed different results. This is a bug in Tailor." >&2
    exit 1
fi
printf '\nBoth programs print:\n'
sed 's/^/    /' "$out/tailored.txt"

plain=$(code_bytes "$out/plain")
tailored=$(code_bytes "$out/tailored")
saved=$((plain - tailored))
percent=$(awk "BEGIN { printf \"%.1f\", 100 * $saved / $plain }")
cat <<EOF

clang++:           $plain bytes of code and data
tailor-c++:        $tailored bytes
Bytes saved:       $saved ($percent%)
Functions merged:  $(summary_field functions_merged) of $(summary_field functions)
Report:            $out/report.html
EOF
