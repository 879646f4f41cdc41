#!/bin/sh
# Usage: run.sh OUTPUT_FOLDER
# Makes an optimized native archive with the tailor-cc on PATH, and uses it with gcc and GNU ld.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
private=$here/../build-systems
mkdir -p "$1"
cd "$1"

tailor-cc -Oz -fPIC -I"$private" -c "$here/digest.c" "$private/checksum.c"
tailor-cc -Oz --tailor-archive="$here/exports.txt" digest.o checksum.o -o libdigest.a \
    -ftailor-report=report.json

gcc -fuse-ld=bfd "$here/user.c" libdigest.a -o user
./user
