// Must hold: atomic updates stay atomic, thread-local operands stay per thread, and profiling four
// threads changes nothing (any argv[1] changes the weight).
//
// RUN: %{fresh}
// RUN: %tailor-cc -Oz -pthread -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
// RUN: %tailor-cc -O2 -pthread -ftailor-force -ftailor-report=report.json %s -o program
// RUN: ./program && ./program other && %{expect}
//
// EXPECT: shared add_plain add_atomic xor_atomic add_own_a add_own_b
//
// The weight folds nothing, so only a census records it. No thread's count may be lost.
// RUN: %{train} -pthread -ftailor-census %s -o training && ./training
// RUN: %{show} tailor-profile | %{sites} | FileCheck %s --check-prefix=RECORDED
// RECORDED-COUNT-5: worker -> {{(add|xor)_[a-z_]+}}: executions=160000 {{.*}} argument 2: 1=157500
//
// RUN: %{train} -pthread -ftailor-generate=counts %s -o training && ./training
// RUN: %tailor-cc -O2 -pthread -ftailor-use=counts %s -o final && ./final && ./final other
#include "mix.h"

#include <pthread.h>

enum {
    THREADS = 4,
    ROUNDS = 40000
};
static u64 shared_sum, shared_xor;
static _Thread_local u64 own_a, own_b;
static volatile u64 weight;

#define UPDATE(name, statement)             \
    NOINLINE u64 name(u64 h, u64 w, u64 *p) \
    {                                       \
        STIR(h);                            \
        h += w;                             \
        statement;                          \
        STIR(h);                            \
        return h;                           \
    }
UPDATE(add_plain, *p += h)
UPDATE(add_atomic, __atomic_fetch_add(p, h, __ATOMIC_RELAXED))
UPDATE(xor_atomic, __atomic_fetch_xor(p, h, __ATOMIC_SEQ_CST))
UPDATE(add_own_a, own_a += h + *p)
UPDATE(add_own_b, own_b += h + *p)

static void *worker(void *arg)
{
    u64 *slot = arg, h = *slot, mine = 0;
    for (int i = 0; i < ROUNDS; i++) {
        u64 w = i % 64 ? weight : h;
        h = add_plain(h, w, &mine);
        h = add_atomic(h, w, &shared_sum);
        h = xor_atomic(h, w, &shared_xor);
        h = add_own_a(h, w, &mine);
        h = add_own_b(h, w, &mine);
    }
    *slot = h + mine + own_a * 3 + own_b * 5;
    return 0;
}

int main(int argc, char **argv)
{
    (void)argv;
    pthread_t thread[THREADS];
    u64 slot[THREADS], sum = 0;
    weight = argc > 1 ? 6 : 1;
    for (int i = 0; i < THREADS; i++) {
        slot[i] = seed + i;
        CHECK(pthread_create(&thread[i], 0, worker, &slot[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_join(thread[i], 0) == 0);
        sum = sum * 31 + slot[i];
    }
    CHECK(own_a == 0 && own_b == 0);
    return finish(sum + shared_sum * 7 + shared_xor,
                  argc > 1 ? 0x4ac910f557e3f78cu : 0x96ed9a0d91b04ef4u);
}
