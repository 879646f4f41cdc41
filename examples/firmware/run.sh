#!/bin/sh
# Usage: run.sh PREFIX OUT
# Builds the logger for size and for speed in the folder OUT, and runs each image under qemu.
# PREFIX is where Tailor is installed, or its build tree. clang and llvm-size come from PATH.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
prefix=$(cd "$1" && pwd)
mkdir -p "$2"
cd "$2"

# Usage: cross COMPILER ARGUMENT...
cross() {
    compiler=$1
    shift
    "$compiler" --target=thumbv7m-none-eabi -ffreestanding -nostdlib "$@"
}

# Usage: build NAME COMPILER FLAG...
build() {
    name=$1
    shift
    cross "$@" -I"$prefix/include" -T "$here/board.ld" "$here"/*.c -o "$name.elf"
    echo "$name: $(llvm-size "$name.elf" | awk 'NR == 2 { print $1 + $2 }') bytes of flash"
    "$here/emulate.sh" "$name.elf"
}

stock='-flto -fuse-ld=lld -ffunction-sections -fdata-sections -Wl,--gc-sections,--icf=safe'
# shellcheck disable=SC2086
build stock-small clang -Oz $stock
build small "$prefix/bin/tailor-cc" -Oz

# shellcheck disable=SC2086
build stock-fast clang -O2 $stock
cross clang -O2 -c "$prefix"/lib/tailor/runtime-source/*.c
build training "$prefix/bin/tailor-cc" -O2 -ftailor-generate ./*.o
build fast "$prefix/bin/tailor-cc" -O2 -ftailor-use=logger.profile -ftailor-report=fast.json
