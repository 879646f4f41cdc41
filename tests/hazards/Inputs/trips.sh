#!/bin/sh
# trips.sh PROGRAM TEXT: the bug that is planted in each subject must stop it, and print the text.
options=symbolize=0:atexit_sleep_ms=0
export ASAN_OPTIONS=symbolize=0 MSAN_OPTIONS=symbolize=0 UBSAN_OPTIONS=symbolize=0 TSAN_OPTIONS=$options
for subject in $("$1" | cut -d ' ' -f 1 | uniq); do
    if output=$("$1" "$subject" 2>&1); then
        echo "$subject was not stopped" >&2
        exit 1
    fi
    case $output in
    *"$2"*) stopped=yes ;;
    *) echo "$subject printed: $output" >&2 && exit 1 ;;
    esac
done
test "$stopped"
