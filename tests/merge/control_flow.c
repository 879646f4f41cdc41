// Members keep their own paths through shared loops and switches, and the values that phis carry.
//
// RUN: %{fresh} && %clang %s %{record}
// RUN: %tailor-cc -Oz -ftailor-force "-ftailor-exclude=switch_*" %s %{run} && %{expect} LOOPS
// RUN: %tailor-cc -Oz -ftailor-force "-ftailor-exclude=loop_*" %s %{run} && %{expect} SWITCHES
// RUN: %tailor-cc -Os -ftailor-force -ftailor-aligner=exact -ftailor-max-group=3 %s %{run}
// RUN: %{expect} EXACT
//
// LOOPS: report functions_merged=7
// LOOPS: every kind=aligned
// SWITCHES: merged switch_* functions=5
// EXACT: every functions<=3 aligner=exact|null
#include "mix.h"

static volatile u64 sink;

#define LOOP(name, before, step, after)                                                            \
    NOINLINE u64 name(u64 h, u64 n)                                                                \
    {                                                                                              \
        u64 a = h, b = n, t = 0, i = 0;                                                            \
        before;                                                                                    \
        for (; i < n; i++) {                                                                       \
            STIR(h);                                                                               \
            step;                                                                                  \
            sink = h + a;                                                                          \
        }                                                                                          \
        after;                                                                                     \
        STIR(h);                                                                                   \
        return h + a * 3 + b * 5 + t;                                                              \
    }
LOOP(loop_sums, , a += h; b ^= a, )
LOOP(loop_swaps, , t = a; a = b; b = t, )
LOOP(loop_keeps_previous, , b = a; a = h, h -= b)
LOOP(loop_leaves, , if (h % 5 == 0) return a; if (h % 7 == 0) break; a++, sink = b)
LOOP(loop_skips, if (h & 1) n /= 2, if (h & 8) continue; b += i, )
LOOP(loop_nests, , for (t = h & 3; t; t--) sink = a += t, )
LOOP(loop_is_entered_twice, if (h & 1) goto inside, inside : a ^= h, )

#define SWITCH(name, first, second, action, otherwise)                                             \
    NOINLINE u64 name(u64 h, u64 n)                                                                \
    {                                                                                              \
        STIR(h);                                                                                   \
        switch (n) {                                                                               \
        case first:                                                                                \
            sink = h;                                                                              \
        case 3:                                                                                    \
            h += sink;                                                                             \
            break;                                                                                 \
        case second:                                                                               \
        case 9:                                                                                    \
            action;                                                                                \
            break;                                                                                 \
        case 5:                                                                                    \
            return 17;                                                                             \
        default:                                                                                   \
            otherwise;                                                                             \
        }                                                                                          \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }
SWITCH(switch_plain, 0, 1, h *= sink, h++)
SWITCH(switch_swapped_cases, 1, 0, h *= sink, h++)
SWITCH(switch_sparse, 7, 1000, h *= sink, h++)
SWITCH(switch_other_action, 0, 1, sink = ~h, h++)
SWITCH(switch_other_default, 0, 1, h *= sink, return sink)

#define EXERCISE(name)                                                                             \
    for (u64 n = 0; n < OPAQUE(12); n++)                                                           \
    SHOW(name(seed + n, n)), SHOW(sink)

int main(void)
{
    EXERCISE(loop_sums);
    EXERCISE(loop_swaps);
    EXERCISE(loop_keeps_previous);
    EXERCISE(loop_leaves);
    EXERCISE(loop_skips);
    EXERCISE(loop_nests);
    EXERCISE(loop_is_entered_twice);
    EXERCISE(switch_plain);
    EXERCISE(switch_swapped_cases);
    EXERCISE(switch_sparse);
    EXERCISE(switch_other_action);
    EXERCISE(switch_other_default);
}
