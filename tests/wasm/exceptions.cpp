// With WebAssembly's own exceptions, cleanups still run when a merged function throws.
//
// DEFINE: %{flags} = %{bare} -fwasm-exceptions -Oz %s %S/Inputs/tag.s
// RUN: %{fresh} && %clangxx %{flags} -o plain && %{call} plain > expected
// RUN: FileCheck %s < expected
// RUN: %tailor-cxx %{flags} -ftailor-force -ftailor-report=report.json -o program
// RUN: %{call} program | diff expected - && %{expect}
//
// A link that is not told of them would drop the cleanups.
// RUN: %tailor-cxx --target=wasm32-unknown-unknown -fwasm-exceptions -Oz -c %s -o program.o
// RUN: not %tailor-cxx %{bare} program.o %S/Inputs/tag.s 2>&1 | FileCheck %s --check-prefix=UNTOLD
// UNTOLD: guarded_{{.}} handles WebAssembly exceptions, {{.*}} add -fwasm-exceptions to the link line
//
// Options for the code generator reach it too.
// RUN: %tailor-cxx %{bare} -mllvm -wasm-enable-eh program.o %S/Inputs/tag.s -o told
// RUN: %{call} told | diff expected -
//
// CHECK: guarded_a throws {{(WebAssembly\.)?}}Exception
// CHECK: guarded_b throws {{(WebAssembly\.)?}}Exception
// CHECK: tally 3
//
// EXPECT: shared *raise_a* *raise_b*
// EXPECT: untouched guarded_a guarded_b

#include "Inputs/module.h"

static unsigned cleaned;

struct Guard {
    unsigned step;
    ~Guard()
    {
        cleaned += step;
    }
};

extern "C" {
NOINLINE static void fail(unsigned h)
{
    if (sink)
        __builtin_wasm_throw(0, reinterpret_cast<void *>(h));
}

#define PAIR(suffix, k)                                                                            \
    NOINLINE static unsigned raise_##suffix(unsigned h) AROUND(fail(h + k))                        \
        EXPORT(guarded_##suffix) unsigned guarded_##suffix(unsigned h)                             \
            AROUND(Guard guard{k}; h = raise_##suffix(h))
PAIR(a, 1)
PAIR(b, 2)

EXPORT(tally) unsigned tally()
{
    return cleaned;
}
}
