// x86 returns a third real, or any long double, on the x87 stack. A thunk that jumps to the shared
// body never pops the results of other members, so that stack overflows after eight calls. A double
// that passes through it also stops being a signalling NaN. llc keeps the calling convention.
//
// REQUIRES: x86_64
// RUN: %{fresh}
// DEFINE: %{part} =
// DEFINE: %{test} = %clang -Oz %{part} -c -emit-llvm %s -o in.bc && %clang in.bc %{record} && \
// DEFINE:     %{merge} in.bc --force && %{expect} && \
// DEFINE:     llc -relocation-model=pic -filetype=obj merged.ll && %clang merged.o %{compare}
// RUN: %{test}
// REDEFINE: %{part} = -DLONG_DOUBLE
// RUN: %{test}
//
// EXPECT: report functions_merged>=2
#include "mix.h"

typedef struct {
    double real;
    int whole;
} Mixed;

typedef union {
    u64 bits;
    double real;
} Word;

#define SIGNALLING(h) ((Word){0x7ff0000000000001u | (h) >> 20}.real)
#define GIVES(type, name, ...)                                                                     \
    NOINLINE type name(u64 h)                                                                      \
    {                                                                                              \
        STIR(h);                                                                                   \
        STIR(h);                                                                                   \
        return __VA_ARGS__;                                                                        \
    }

#ifdef LONG_DOUBLE
GIVES(u64, first, h)
GIVES(u64, second, h / seed)
GIVES(long double, third, (int)h)
#define SHOW_ALL(h) SHOW(OPAQUE (&first)(h)), SHOW(OPAQUE (&second)(h)), SHOW((long)third(h))
#else
GIVES(Mixed, first, (Mixed){SIGNALLING(h), h})
GIVES(float, second, (short)h)
GIVES(double, third, SIGNALLING(h))
#define BITS(value) ((Word){.real = value}.bits)
#define SHOW_ALL(h)                                                                                \
    SHOW(BITS(OPAQUE (&first)(h).real)), SHOW((long)OPAQUE (&second)(h)), SHOW(BITS(third(h)))
#endif

int main(void)
{
    for (u64 h = seed; h < seed + 10; h++)
        SHOW_ALL(h);
}
