#!/bin/sh
# Starts ./program sixteen times, and merges its profile with the given tailor meanwhile.
set -eu

apart() {
    if unshare --user --pid --fork true 2> /dev/null; then
        unshare --user --pid --fork "$@"
    else
        "$@"
    fi
}

runs=
for _ in $(seq 16); do
    (until [ -e go ]; do sleep 0.02; done && apart ./program) &
    runs="$runs $!"
done
touch go
for _ in $(seq 5); do
    "$1" profile merge tailor-profile -o meanwhile
    "$1" profile show --json meanwhile | grep -q '"damaged_records": *0'
done
for run in $runs; do
    wait "$run"
done
