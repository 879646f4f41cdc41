// Each member catches, cleans up and rethrows as it did alone, through calls and through thunks.
//
// RUN: %{fresh} && %clangxx %s %{record}
// RUN: %tailor-cxx -Oz -ftailor-force %s %{run} && %{expect}
// RUN: %tailor-cxx -Os -ftailor-force -ftailor-max-group=2 %s %{run} && %{expect} PAIRS
// RUN: %clangxx -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --force && %{expect} && %clangxx -O2 merged.ll %{compare}
//
// EXPECT: shared catches_red catches_green catches_both catches_all rethrows translates
// EXPECT: shared cleans_up cleans_up_twice keeps_values keeps_other_values
// EXPECT: shared lets_through never_throws
// PAIRS: every functions=2
#include "mix.h"

struct Red {
    u64 code;
};
struct Green {
    u64 code;
};
struct Crimson : Red {
};

static u64 trace;

extern "C" {
NOINLINE void note(u64 h) noexcept
{
    trace = trace * 31 + h;
}

NOINLINE u64 risk(u64 h)
{
    switch (h % 9) {
    case 0:
        throw Red{h};
    case 1:
        throw Green{h};
    case 2:
        throw Crimson{{h}};
    case 3:
        throw h;
    }
    return h + trace;
}

struct Guard {
    u64 mark;
    ~Guard()
    {
        note(mark);
    }
};

#define CATCHES(name, handlers)                                                                    \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        STIR(h);                                                                                   \
        try {                                                                                      \
            h = risk(h);                                                                           \
            STIR(h);                                                                               \
            h = risk(h);                                                                           \
        }                                                                                          \
        handlers;                                                                                  \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
CATCHES(catches_red, catch (const Red &e) { h += e.code * 3; })
CATCHES(catches_green, catch (const Green &e) { h += e.code * 3; })
CATCHES(catches_both, catch (const Green &e) { h -= e.code; } catch (const Red &) { note(h); })
CATCHES(catches_all, catch (...) { h = ~h; })
CATCHES(
    rethrows, catch (const Red &e) {
        note(e.code);
        if (h & 64)
            throw;
    })
CATCHES(translates, catch (const Red &e) { throw Green{e.code + 1}; })

/* The marks have other values at each call that can reach a landing pad. */
#define GUARDED(name, first, second)                                                               \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        Guard a{h};                                                                                \
        STIR(h);                                                                                   \
        h = risk(h);                                                                               \
        first;                                                                                     \
        STIR(h);                                                                                   \
        h = risk(h);                                                                               \
        second;                                                                                    \
        STIR(h);                                                                                   \
        return risk(h);                                                                            \
    }
GUARDED(cleans_up, , )
GUARDED(cleans_up_twice, Guard b{h}, b.mark += h)
GUARDED(keeps_values, a.mark = h, a.mark = 7)
GUARDED(keeps_other_values, a.mark = 9, a.mark *= h)

/* Their shared body is not nounwind. */
NOINLINE u64 never_throws(u64 h) noexcept
{
    STIR(h);
    note(h);
    STIR(h);
    return h;
}
NOINLINE u64 lets_through(u64 h)
{
    STIR(h);
    risk(h);
    STIR(h);
    return h;
}
}

#define ATTEMPT(call)                                                                              \
    try {                                                                                          \
        note(call);                                                                                \
    } catch (const Red &e) {                                                                       \
        note(e.code + 1);                                                                          \
    } catch (const Green &e) {                                                                     \
        note(e.code + 2);                                                                          \
    } catch (u64 e) {                                                                              \
        note(e + 3);                                                                               \
    }

#define EXERCISE(name)                                                                             \
    for (u64 h = seed; h < seed + 100; h++) {                                                      \
        ATTEMPT(name(h))                                                                           \
        ATTEMPT(OPAQUE(&name)(~h))                                                                 \
    }                                                                                              \
    printf(#name " %llx\n", trace)

int main()
{
    EXERCISE(catches_red);
    EXERCISE(catches_green);
    EXERCISE(catches_both);
    EXERCISE(catches_all);
    EXERCISE(rethrows);
    EXERCISE(translates);
    EXERCISE(cleans_up);
    EXERCISE(cleans_up_twice);
    EXERCISE(keeps_values);
    EXERCISE(keeps_other_values);
    EXERCISE(never_throws);
    EXERCISE(lets_through);
}
