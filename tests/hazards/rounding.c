// LLVM folds a multiply-add with one rounding where the processor may make two. So a guard must not
// supply the last factor that is missing, whichever way the factors take.
//
// RUN: %{fresh} && %clang -O2 %s %{record} && %{training} %s && ./trainer | diff expected -
// RUN: %{final} %s -ftailor-force && ./program | diff expected -
// RUN: %{specializations} | FileCheck %s
// CHECK-DAG: observable call after_many_steps:
// CHECK-DAG: observable call from_a_branch:
// CHECK-DAG: observable call from_a_field:
// CHECK-DAG: observable call from_a_result:
// CHECK-DAG: observable call from_a_table:
// CHECK-DAG: observable call through_memory:
// CHECK-DAG: observable call unrolled:
// CHECK-DAG: specialized call times_data:
#include "mix.h"

static volatile unsigned sink;

// Zero only if the product is rounded before the sum.
#define RESIDUE(tenth, ten) ((tenth) * (double)(ten) - 1.0)

// This keeps a function from being inlined before the guards are chosen, but not after.
#define STAY(n) (sink = sink / (n))

static double scaled(unsigned n, double x)
{
    STAY(n);
    return RESIDUE((((((((x / 2) / 2) / 2) * 4) * 2) / 3) * 3) * 1.0000000000000002, n);
}

NOINLINE double after_many_steps(unsigned n)
{
    return scaled(n, 0.1) + scaled(sink | 1, sink) * 0;
}

NOINLINE double from_a_branch(unsigned n)
{
    double tenth = 0.1;
    if (n > 20)
        tenth = sink;
    STAY(n);
    return RESIDUE(tenth, n);
}

typedef struct {
    double tenth;
    unsigned count;
} Pair;

static double residue_of(const Pair *pair, unsigned n)
{
    STAY(n);
    return RESIDUE(pair->tenth, n);
}

NOINLINE double from_a_field(unsigned n)
{
    return residue_of(&(Pair){0.1, sink}, n);
}

static double tenth_or_other(unsigned divisor, int wants_other)
{
    STAY(divisor);
    return wants_other ? sink : 0.1;
}

NOINLINE double from_a_result(unsigned n)
{
    sink = tenth_or_other(n, sink & 1);
    return RESIDUE(tenth_or_other(n, 0), n);
}

NOINLINE double from_a_table(unsigned n)
{
    static const double TENTHS[] = {0.3, 0.7, 0.1, 0.9};
    STAY(n);
    return RESIDUE(TENTHS[n % 4], 10);
}

static double residue_of_count(const Pair *pair)
{
    STAY(sink | 1);
    return RESIDUE(0.1, pair->count);
}

NOINLINE double through_memory(unsigned n)
{
    STAY(n);
    return residue_of_count(&(Pair){sink, n});
}

NOINLINE double unrolled(unsigned n)
{
    double sum = 0;
    for (unsigned i = 0; i <= n; i++)
        sum += RESIDUE(0.1, i) * 0x1p60 * (i == 10 ? 1 : 0x1p-70);
    return sum;
}

NOINLINE double times_data(unsigned n)
{
    STAY(n);
    return RESIDUE(sink + 0.1, n);
}

int main(void)
{
    static volatile unsigned ten = 10;
    for (int i = 0; i < 300; i++) {
        printf("%a %a %a %a ", after_many_steps(ten), from_a_branch(ten), from_a_field(ten),
               from_a_result(ten));
        printf("%a %a %a %a\n", from_a_table(ten), through_memory(ten), unrolled(ten),
               times_data(ten));
    }
}
