// With -fno-semantic-interposition an exported function is dso_local, but only code refers to its
// local alias. The linker refuses a table that holds the distance to the exported symbol.
//
// RUN: %{fresh} && %clang -Oz -DLIBRARY -DMAIN %s %{record}
// RUN: %tailor-cc -Oz -fPIC -fno-semantic-interposition -shared -DLIBRARY -ftailor-force %s \
// RUN:   -ftailor-report=report.json -o library.so && %{expect}
// RUN: %clang -Oz -DMAIN %s ./library.so %{compare}
//
// EXPECT: shared user_*
#include "mix.h"

#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7)

u64 run(u64 h);

#ifdef LIBRARY
#define PAIR(n)                                                                                    \
    NOINLINE __attribute__((optnone)) u64 leaf_##n(u64 h)                                          \
    {                                                                                              \
        return h * 3 + n;                                                                          \
    }                                                                                              \
    static NOINLINE u64 user_##n(u64 h)                                                            \
    {                                                                                              \
        STIR(h);                                                                                   \
        h = leaf_##n(h);                                                                           \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
#define USE(n) h = user_##n(user_##n(user_##n(user_##n(h))));

EACH(PAIR)

u64 run(u64 h)
{
    EACH(USE)
    return h;
}
#endif

#ifdef MAIN
int main(void)
{
    SHOW(run(seed));
}
#endif
