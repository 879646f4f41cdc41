#!/bin/sh
# Usage: prepare.sh BIN FOLDER
# Fills FOLDER with what the targets need, and FOLDER/seeds/TARGET with sound inputs: the samples
# of each format, and what the programs in BIN write today.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
bin=$(cd "$1" && pwd)
mkdir -p "$2/input"
cd "$2"
rm -rf seeds training reports
ln -sf input/file.json self

program=$root/tests/input/Inputs/fuzzed.c
"$bin/tailor-cc" -O2 -c -ftailor-generate=training "$program" -o program.o
"$bin/tailor-cc" -O2 program.o -o program
./program
"$bin/tailor" profile merge training -o program.profile
"$bin/tailor-cc" -O2 program.o -o program -ftailor-use=program.profile -ftailor-force \
    -ftailor-choices -ftailor-report=reports/
"$bin/tailor" cost "$program" --json -o program.json
python3 "$root/tests/model/Inputs/make_plan.py" reports/*.json >program.plan

cat >flags <<'END'
-ftailor-effort=3 "-ftailor-exclude=a b*" -ftailor-goal=size -ftailor-max-group=unlimited
-ftailor-report='it\'s' -ftailor-plan=program.plan -ftailor-bisect=4294967295
END
cat flags - >arguments <<'END'
-O2 -Oz -flto=thin -fno-lto -fuse-ld=lld --target=x86_64-linux-gnu -Wl,-z,now,@link -Xlinker -r
-fno-unroll-loops -x c -c -o a.o -I . -lm -shared @flags -- a.c b.cpp c.h -
END
iconv -t UTF-16 flags >wide-flags

# Usage: seed TARGET FILE...
seed() {
    folder=seeds/$1
    shift
    mkdir -p "$folder"
    cp "$@" "$folder"
}

seed profile program.profile "$root"/tests/cli/Inputs/profile-format-*.jsonl
seed raw training/* "$root"/tests/runtime/Inputs/version-*.raw
seed specialize program.profile
seed plan program.plan "$root"/tests/model/Inputs/format-*.plan
seed model "$root/model/default.json" "$root"/tests/model/Inputs/format-*.model
seed timings "$root"/tests/model/Inputs/format-*.json
seed report reports/* "$root"/tests/unit/Inputs/report-format-*.json \
    "$root"/tests/report/Inputs/format-*.json
seed estimate program.json "$root"/tests/cost/Inputs/estimate-format-*.json
seed response arguments wide-flags
seed settings flags
