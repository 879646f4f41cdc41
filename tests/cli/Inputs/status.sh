#!/bin/sh
# Usage: status.sh STATUS COMMAND...
# Runs a command with both streams on standard output, and fails unless it exits with STATUS.
expected=$1
shift
"$@" 2>&1
actual=$?
[ "$actual" -eq "$expected" ] && exit
echo "exit status $actual instead of $expected" >&2
exit 1
