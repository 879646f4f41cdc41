#!/bin/sh
# Usage: lint.sh TREE
# Runs every linter, even after one has failed. TREE holds compile_commands.json.
set -u

tree=$(cd "$1" && pwd) || exit
cd "$(dirname "$0")/.." || exit
failed=

# Usage: check "FOLDER..." REGEX COMMAND...
# Runs the command on the files under the folders whose paths match.
check() {
    folders=$1
    pattern=$2
    shift 2
    echo "Checking: $*"
    for folder in $folders; do
        [ ! -e "$folder" ] || find "$folder" -name '.?*' ! -name .ci -prune -o -type f -print
    done | grep -E "$pattern" | sort | xargs -r -d '\n' "$@" || failed="$failed
  $*"
}

c_family='\.(c|cpp|h|hpp)$'
check "bench/workloads/speed bench/workloads/model fuzz src include runtime examples soak tests/unit" "$c_family" clang-format-22 --dry-run --Werror
# Comments hold the commands of lit tests, which must not be wrapped.
check "tests/Inputs tests/thin tests/cc tests/cli tests/cost tests/firmware tests/hazards tests/input tests/library tests/merge tests/model tests/plugin tests/profile
    tests/region tests/report tests/runtime tests/shrink tests/specialize tests/systems tests/tune tests/wasm" "$c_family" clang-format-22 --dry-run --Werror \
    --style='{BasedOnStyle: InheritParentConfig, ReflowComments: Never}'
check "fuzz src runtime tests/unit" '\.(c|cpp)$' run-clang-tidy-22 -quiet -hide-progress -p "$tree"
check ".ci bench cmake completion examples man fuzz scripts tests" '(\.sh|\.bash|^\.ci/run)$' shellcheck
check "bench examples scripts soak tests" '\.py$' flake8
check "bench examples scripts" '\.py$' mypy --strict --cache-dir "$tree/mypy"
check "soak" '\.py$' mypy --strict --explicit-package-bases --cache-dir "$tree/mypy-soak"
# Only Debian's own node looks there for Debian's modules.
check "src/report/page" '\.js$' env NODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0
check "src/report/page" '\.(js|ts)$' tsc --noEmit --strict --allowJs --checkJs --target es2020 \
    --lib es2020,dom --skipLibCheck

if [ -n "$failed" ]; then
    echo "Failed:$failed" >&2
    exit 1
fi
