// Relatives that would merge but for one construct are refused by its name. tests/cases has more.
//
// REQUIRES: x86_64
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz -ftailor-force %s %{run} && %{expect}
//
// EXPECT: merged plain_a plain_b
// EXPECT: refused dynamic-stack sized_a sized_b
// EXPECT: refused calling-convention preserving_a preserving_b
// EXPECT: refused attribute distinct_calls_a distinct_calls_b
// EXPECT: refused instruction asm_goto_a asm_goto_b
// EXPECT: refused excluded annotated_a annotated_b
#include "mix.h"

#define MEMBER(name, k, attribute, statement)                                                      \
    __attribute__((attribute)) NOINLINE u64 name(u64 h)                                            \
    {                                                                                              \
        STIR(h);                                                                                   \
        statement;                                                                                 \
        h += k;                                                                                    \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
#define PAIR(name, attribute, statement)                                                           \
    MEMBER(name##_a, 3, attribute, statement) MEMBER(name##_b, 5, attribute, statement)

PAIR(plain, , )
PAIR(sized, , volatile char bytes[h % 9 + 1]; bytes[0] = h; h += bytes[0])
PAIR(preserving, preserve_most, )
PAIR(distinct_calls, , __attribute__((nomerge)) puts("here"))
PAIR(asm_goto, , __asm__ goto("jmp %l0" : : : : over); h++; over:)
PAIR(annotated, annotate("tailor_exclude"), )

#define SHOW_PAIR(name) SHOW(name##_a(name##_b(seed)))

int main(void)
{
    SHOW_PAIR(plain);
    SHOW_PAIR(sized);
    SHOW_PAIR(preserving);
    SHOW_PAIR(distinct_calls);
    SHOW_PAIR(asm_goto);
    SHOW_PAIR(annotated);
}
