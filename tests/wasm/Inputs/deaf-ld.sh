#!/bin/sh
# Stands for a wasm-ld with LLVM built into it, which no preloaded library reaches.
unset LD_PRELOAD
exec wasm-ld "$@"
