// RUN: %{fresh} && %tailor-cc %{target} -Oz -c %s -o member.o
// RUN: llvm-ar rc libmember.a member.o
//
// clang 22's name finds Debian's C library too. Archives, remarks and a moved prefix work.
// RUN: mkdir 'a b:c' && cp -r %{tree}/bin %{tree}/lib 'a b:c'
// RUN: %preload './a b:c/bin/tailor-cc' %{target} -Oz libmember.a -Rpass=tailor -o program 2>&1 | FileCheck %s
// RUN: %clang %{wasi} -Oz %s -o plain && %{start} plain > expected
// RUN: %{start} program | diff expected -
// CHECK: merged
//
// RUN: rm 'a b:c/lib/tailor/tailor-wasm-%llvm-major.so'
// RUN: not %preload './a b:c/bin/tailor-cc' %{wasi} -Oz member.o 2>&1 | FileCheck %s --check-prefix=LOST
// LOST: error: cannot open {{.*}}tailor-wasm-{{.*}}; install Tailor again
//
// RUN: %tailor-cc %{wasi} -Oz -fuse-ld=%S/Inputs/deaf-ld.sh %s 2>&1 | FileCheck %s --check-prefix=DEAF
// DEAF: warning: Tailor did nothing: wasm-ld did not load the plugin
//
// RUN: %tailor-cc %{wasi} -Oz -flto=thin -Wl,--thinlto-cache-dir=cache %s -o thin 2>&1 | FileCheck %s --check-prefix=THIN
// RUN: %{start} thin | diff expected - && not test -e cache
// THIN: warning: for WebAssembly, -flto=thin has each module optimized alone

#include "member.h"

MEMBER(first, 1)
MEMBER(second, 2)
MEMBER(third, 3)

int main(void)
{
    SHOW(first(seed) + second(seed) + third(seed));
}
