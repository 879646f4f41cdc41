// A function with many callers keeps their registers, unless something counts on its convention.
// REQUIRES: x86_64
// DEFINE: %{link} = %tailor-cc -Oz -ftailor-no-merge -ftailor-no-inlining -ftailor-report=%t.json %s -o %t
// DEFINE: %{check} = %t | diff - %t.expected && %python %S/Inputs/backend_choices.py %t.json
// RUN: %clang -Oz %s -o %t.plain && %t.plain > %t.expected
// RUN: %{link} && %{check} | FileCheck %s
// RUN: %{link} -ftailor-force && %{check} --forced | FileCheck %s --check-prefix=FORCED
// RUN: %{link} -ftailor-no-backend && %{check} | FileCheck %s --check-prefix=NONE
// RUN: %{link} -ftailor-bisect=0 && %{check} | FileCheck %s --check-prefix=NONE
// RUN: %{link} -fomit-frame-pointer && %{check} | FileCheck %s --check-prefix=NONE
// RUN: %{link} -ftailor-max-frame-growth=16 && %{check} | FileCheck %s --check-prefix=NONE
// RUN: %{link} -fzero-call-used-regs=used-gpr && %{check} | FileCheck %s --check-prefix=NONE
// CHECK: <convention> {{(relay )?}}put {{(relay )?}};
// FORCED: <convention> put relay ;
// NONE-NOT: <convention>
// NONE: end

#include <stdio.h>

#define APART __attribute__((noinline)) static
#define FOUR(call, n) call(state, n), call(state, n + 3), call(state, n * 5), call(state, n * 7)
#define MANY(call, n) FOUR(call, n), FOUR(call, n + 20), FOUR(call, n + 41), FOUR(call, n + 67)

APART int put(unsigned *state, unsigned value)
{
    *state = *state * 31 + value;
    return printf("%u\n", *state);
}

// It saves no register of its own, which LLVM 19 gets wrong without a frame pointer.
APART int relay(unsigned *state, unsigned value)
{
    return put(state, value) + 1;
}

APART int address_is_taken(unsigned *state, unsigned value)
{
    return printf("taken %u\n", *state += value);
}

__attribute__((annotate("tailor_exclude"))) APART int excluded(unsigned *state, unsigned value)
{
    return printf("excluded %u\n", *state ^= value);
}

APART int with_assembly(unsigned *state, unsigned value)
{
    __asm__ volatile("" : "+r"(value));
    return printf("assembly %u\n", *state -= value);
}

// These two would overflow the stack if their calls stopped being jumps.
static volatile unsigned rounds;
APART int pong(unsigned *state, unsigned value);

APART int ping(unsigned *state, unsigned value)
{
    *state += value;
    if (!rounds)
        return printf("ping %u\n", *state);
    rounds = rounds - 1;
    return pong(state, value + 1);
}

APART int pong(unsigned *state, unsigned value)
{
    *state ^= value;
    return ping(state, value * 3);
}

APART unsigned keeps_values(unsigned *state, unsigned a, unsigned b, unsigned c, unsigned d)
{
    a += relay(state, a);
    b += relay(state, b);
    c += relay(state, c);
    return a * b + c * d + *state;
}

int (*volatile pointer)(unsigned *, unsigned) = address_is_taken;

__attribute__((noinline, used)) unsigned run(unsigned *state, unsigned n)
{
    MANY(put, 1), MANY(put, 100), MANY(put, 300);
    return *state + n;
}

int main(int count, char **words)
{
    unsigned value = count;
    unsigned *state = &value;
    run(state, 2);
    MANY(address_is_taken, 2), MANY(excluded, 3), MANY(with_assembly, 4), pointer(state, 5);
    rounds = 5000000;
    MANY(ping, 6);
    printf("%u\n", keeps_values(state, value, value + 1, value * 2, value / 3));
    return words[count] != NULL;
}
