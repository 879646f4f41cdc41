// Must hold: code placed in a named section runs from that section, and
// __builtin_return_address(0) still points into the real caller.
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && %{expect}
// RUN: %tailor-cc -O2 -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && %{expect}
//
// EXPECT: merged in_b in_b_too kind=constants
// EXPECT: refused different-section in_a in_text
// EXPECT: refused return-address note_caller asks_a asks_b asks_c
#include "mix.h"

#define SECTION(s) __attribute__((section(#s)))
#define INSIDE(s, pc) \
    ((uintptr_t)(pc) >= (uintptr_t)__start_##s && (uintptr_t)(pc) <= (uintptr_t)__stop_##s)
extern const char __start_zone_a[], __stop_zone_a[], __start_zone_b[], __stop_zone_b[];
extern const char __start_zone_caller[], __stop_zone_caller[];
static void *volatile last_pc;

NOINLINE void note_caller(void)
{
    last_pc = __builtin_return_address(0);
}

/* First family: alike but for placement. */
#define PLACED(name, where, k)     \
    where NOINLINE u64 name(u64 h) \
    {                              \
        STIR(h);                   \
        note_caller();             \
        h += k;                    \
        STIR(h);                   \
        return h;                  \
    }
PLACED(in_a, SECTION(zone_a), 1)
PLACED(in_text, , 1)
PLACED(in_b, SECTION(zone_b), 1)
PLACED(in_b_too, SECTION(zone_b), 2)

/* Second family: a forwarding stub that keeps its frame would be seen as the caller. */
#define ASKS(name, k)                                           \
    NOINLINE u64 name(u64 h, u64 a, u64 b, u64 c, u64 d, u64 e) \
    {                                                           \
        STIR(h);                                                \
        last_pc = __builtin_return_address(0);                  \
        h += k + (a ^ b) * (c | d) - e;                         \
        STIR(h);                                                \
        return h;                                               \
    }
ASKS(asks_a, 3)
ASKS(asks_b, 5)
ASKS(asks_c, 7)
static u64 (*volatile askers[])(u64, u64, u64, u64, u64, u64) = {asks_a, asks_b, asks_c};

SECTION(zone_caller) NOINLINE u64 caller(u64 h)
{
    for (int i = 0; i < 3; i++) {
        h = askers[i](h, h >> 1, h >> 2, h >> 3, h >> 4, h >> 5);
        CHECK(INSIDE(zone_caller, last_pc));
    }
    return h;
}

int main(void)
{
    u64 sum = in_a(seed);
    CHECK(INSIDE(zone_a, last_pc));
    sum = in_text(sum);
    CHECK(!INSIDE(zone_a, last_pc) && !INSIDE(zone_b, last_pc));
    sum = in_b(sum);
    CHECK(INSIDE(zone_b, last_pc));
    sum = in_b_too(sum);
    CHECK(INSIDE(zone_b, last_pc));
    return finish(caller(sum), 0xaf48275c9d241995u);
}
