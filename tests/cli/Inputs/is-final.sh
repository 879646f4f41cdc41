#!/bin/sh
# Usage: is-final.sh PROGRAM
# Fails unless the program, built from sums.c, gives the right result and writes no profile.
folder=$(mktemp -d) || exit
result=$(TAILOR_PROFILE_DIR=$folder "$1" 4)
rmdir "$folder" && [ "$result" = 'total 20400' ]
