#!/bin/sh
# Usage: stand-in.sh PROGRAM LINE-FOR-BASELINE LINE-FOR-VARIANTS
# A benchmark whose time and behaviour do not depend on the machine. It takes the first PROGRAM that
# it sees for the baseline, and keeps a copy as `baseline`.
[ -e baseline ] || cp "$1" baseline
if cmp -s "$1" baseline; then
    eval "$2"
else
    eval "$3"
fi
