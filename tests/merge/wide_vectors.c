// A caller that uses no 512-bit vectors passes one in two registers, and a callee that does expects
// it in one. So a function with such a parameter shares no body with one that has none.
//
// REQUIRES: x86_64
// RUN: %{fresh} && %clang -Oz -march=skylake-avx512 %s %{record}
// RUN: %tailor-cc -Oz -march=skylake-avx512 -ftailor-force %s %{run} && %{expect}
//
// EXPECT: apart with_vector without_vector
#include "mix.h"

typedef float Wide __attribute__((vector_size(64)));

static volatile Wide cell;

NOINLINE u64 with_vector(Wide v, float x, u64 h)
{
    cell = v;
    h += (int)x;
    STIR(h);
    return h;
}

NOINLINE __attribute__((min_vector_width(512))) u64 without_vector(float x, u64 h)
{
    h += (int)x;
    STIR(h);
    return h;
}

NOINLINE void wide_caller(void)
{
    SHOW(with_vector(cell, OPAQUE(5.0f), seed));
}

NOINLINE void narrow_caller(void)
{
    SHOW(without_vector(OPAQUE(77.0f), seed));
}

__attribute__((target("arch=x86-64"))) int main(void)
{
    if (__builtin_cpu_supports("avx512vl")) {
        wide_caller();
        narrow_caller();
    }
}
