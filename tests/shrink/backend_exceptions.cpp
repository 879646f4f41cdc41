// The unwinder restores only the usual registers, so a function that throws promises no others.
// REQUIRES: x86_64
// RUN: %clangxx -Oz %s -o %t.plain && %t.plain > %t.expected
// RUN: %tailor-cxx -Oz -ftailor-force -ftailor-no-merge -ftailor-no-inlining -ftailor-report=%t.json %s -o %t
// RUN: %t | diff - %t.expected
// RUN: %python %S/Inputs/backend_choices.py %t.json --forced | FileCheck %s
// CHECK: <convention> note ;
// CHECK: <ipra>

#include <csetjmp>
#include <cstdio>

#define APART extern "C" __attribute__((noinline))

static std::jmp_buf start;

APART void note(long value) noexcept
{
    if (value == -1)
        std::longjmp(start, 1);
    std::printf("%ld\n", value);
}

APART long check(long value)
{
    if (value % 7 == 0)
        throw value;
    return value + 1;
}

APART long pass_on(long value)
{
    return check(value) + check(value + 1) + check(value + 2);
}

APART long catches(long a, long b, long c, long d, long e, long f)
{
    long g = a * b, h = c * d, i = e * f;
    try {
        note(a);
        a += pass_on(a);
        note(b);
        b += pass_on(b);
        note(c);
        c += pass_on(c);
    } catch (long thrown) {
        return thrown + a + 2 * b + 3 * c + 5 * d + 7 * e + 11 * f + 13 * g + 17 * h + 19 * i;
    }
    return a ^ b ^ c ^ d ^ e ^ f ^ g ^ h ^ i;
}

int main(int count, char **)
{
    const long kept = count * 12345L;
    if (setjmp(start)) {
        note(kept);
        return 0;
    }
    for (long n = count; n < 20; n++)
        note(catches(n, n * 2, n * 3, n + 4, n + 5, n + 6));
    note(-count);
    return 1;
}
