// Must hold: functions whose address is taken keep distinct addresses, and a function that names
// itself still means itself.
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && %{expect}
//
// EXPECT: shared twin_a twin_b twin_c
// EXPECT: shared self_a self_b self_c
// EXPECT: member twin_b twin_c self_* thunk=true
#include "mix.h"

typedef u64 (*handler)(u64, const void *);

#define TWIN(name)                          \
    NOINLINE u64 name(u64 h, const void *p) \
    {                                       \
        STIR(h);                            \
        h += p != 0;                        \
        STIR(h);                            \
        return h;                           \
    }
TWIN(twin_a)
TWIN(twin_b)
TWIN(twin_c)

#define SELF(name)                               \
    NOINLINE u64 name(u64 h, const void *p)      \
    {                                            \
        STIR(h);                                 \
        h += p == (const void *)name ? 1000 : 7; \
        STIR(h);                                 \
        return h;                                \
    }
SELF(self_a)
SELF(self_b)
SELF(self_c)

extern u64 twin_a_alias(u64, const void *) __attribute__((alias("twin_a")));
static handler volatile table[] = {twin_a, twin_b, twin_c, self_a, self_b, self_c};
static handler volatile alias_slot = twin_a_alias;

int main(void)
{
    u64 sum = seed;
    CHECK(alias_slot == table[0]);
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++) {
            CHECK((table[i] == table[j]) == (i == j));
            sum = table[i](sum, (const void *)table[j]);
        }
    sum = self_b(sum, (const void *)table[4]) ^ self_c(sum, (const void *)table[4]);
    return finish(sum, 0x8b16d0b15dfe0f06u);
}
