#!/bin/sh
# Usage: run.sh TAILOR_BIN LLVM_BIN OUTPUT_FOLDER
# Makes one example smaller and another faster.
set -eu

here=$(dirname "$0")
printf '== Smaller: merging similar functions ==\n\n'
"$here/size.sh" "$1" "$2" "$3"
printf '\n== Faster: specializing on the values seen in training ==\n\n'
"$here/speed.sh" "$1" "$2" "$3/blur"
