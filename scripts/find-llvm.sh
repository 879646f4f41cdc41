#!/bin/sh
# Usage: find-llvm.sh [MAJOR]
# Prints the llvm-config of that LLVM, by default the newest supported one, or else nothing.
set -eu

for major in ${1:-22 19}; do
    for name in "/usr/lib/llvm-$major/bin/llvm-config" "llvm-config-$major" llvm-config; do
        case $("$name" --version 2>/dev/null) in
        "$major".*)
            command -v "$name"
            exit
            ;;
        esac
    done
done
