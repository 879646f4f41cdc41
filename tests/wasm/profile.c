// A program saves its profile through WASI, and is specialized on numbers and function pointers.
//
// RUN: %{fresh} && %tailor-cc %{wasi} -O2 -c %s -o program.o
// RUN: %tailor-cc %{wasi} -O2 -ftailor-generate=deep/training program.o -o trainer
// RUN: %{start} trainer > expected && %{start} trainer > expected
// RUN: ls -A deep/training | count 2
// RUN: %tailor-cc %{wasi} -O2 -ftailor-use=deep/training -ftailor-force -ftailor-no-merge -ftailor-report=report.json program.o -o program
// RUN: %{specializations} | FileCheck %s
// RUN: grep -q spread.specialized program
// RUN: %{start} trainer other > other-expected
// RUN: %{start} program | diff expected - && %{start} program other | diff other-expected -
// CHECK: specialized call spread: 9@100%
// CHECK: specialized {{.*}} fold: 7,rise@100%
//
// RUN: %preload %tailor build --train "%{start} built" -- cc %{wasi} -O2 program.o -o built | FileCheck %s --check-prefix=BUILT
// RUN: %{start} built | diff expected -
// BUILT: fold
//
// A folder that the host has not opened costs the profile, and not the exit status.
// RUN: %tailor-cc %{wasi} -O2 -ftailor-generate=%t.outside program.o -o trainer
// RUN: %{start} trainer 2>&1 > actual | FileCheck %s --check-prefix=CLOSED
// RUN: diff expected actual
// CLOSED: tailor: cannot write the profile to '{{.*}}outside'; have the WASI host open that folder

#include "mix.h"

static u64 rise(u64 h)
{
    return h * 3 + 1;
}

static u64 fall(u64 h)
{
    return h ^ h >> 5;
}

// Its clone must not be exported under the same name.
__attribute__((export_name("spread"))) NOINLINE u64 spread(u64 h, unsigned divisor)
{
    h += h / divisor;
    STIR(h);
    h += h % divisor;
    STIR(h);
    return h + h / (divisor + 1);
}

NOINLINE u64 fold(u64 h, unsigned divisor, u64 (*step)(u64))
{
    for (int i = 0; i < 50; i++)
        h += step(h) / divisor;
    return h;
}

int main(int argc, char **argv)
{
    u64 h = seed;
    for (int i = 0; i < (argc > 1 ? 10 : 5000); i++)
        h = fold(spread(h, OPAQUE(argc + 8)), OPAQUE(argc + 6), OPAQUE(argc > 1 ? &fall : &rise));
    SHOW(h);
}
