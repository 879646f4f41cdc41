#!/bin/sh
# Usage: replace-archiver.sh LLVM_BIN PROGRAM ARGUMENT...
# A launcher for CMake, whose own choice of ar and ranlib may be too old to read bitcode.
llvm_bin=$1
program=$2
shift 2
case ${program##*/} in
ar | *-ar | *-ar-[0-9]*) program=$llvm_bin/llvm-ar ;;
*ranlib*) program=$llvm_bin/llvm-ranlib ;;
esac
exec "$program" "$@"
