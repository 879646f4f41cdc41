// Inlining neither grows a frame beyond the limit nor turns a loop of jumps into recursion.
//
// RUN: %{fresh} && %clang -O2 %s %{record}
// RUN: %clang -Oz -c -emit-llvm %s -o in.bc
// RUN: %{merge} in.bc --effort 3 && %clang -O2 merged.ll %{compare}
// RUN: FileCheck %s --check-prefixes=CHECK,LIMITED < merged.ll
// RUN: %{merge} in.bc --effort 3 --max-frame-growth unlimited && %clang -O2 merged.ll %{compare}
// RUN: FileCheck %s --implicit-check-not=@roomy < merged.ll
#include "mix.h"

NOINLINE char *fill(char *buffer)
{
    snprintf(buffer, 40, "%llu", seed);
    return buffer;
}

// LIMITED-DAG: define internal {{.*}} @roomy(
static void roomy(void)
{
    char buffer[400];
    fill(fill(buffer));
}

NOINLINE void other(void)
{
    roomy();
    puts("done");
    seed++;
}

static void bounce(u64 left);

NOINLINE void note(void)
{
    seed++;
}

NOINLINE void ping(u64 left)
{
    if (left % 3)
        bounce(left - 1);
}

NOINLINE void pong(u64 left)
{
    if (left > 2)
        bounce(left - 3);
}

static void (*volatile next)(u64) = pong;

// CHECK-DAG: define internal {{.*}} @bounce(
static void bounce(u64 left)
{
    note();
    next(left);
}

NOINLINE void another(void)
{
    roomy();
    puts("done again");
    seed--;
}

int main(void)
{
    OPAQUE (&another)();
    OPAQUE (&other)();
    OPAQUE (&ping)(6000001);
    SHOW(seed);
}
