// With IPRA a value stays in a register that the callee leaves alone, if that callee is sure to run.
// REQUIRES: x86_64
// DEFINE: %{flags} = -Oz -ftailor-force -ftailor-no-merge -ftailor-no-inlining -ftailor-report=%t.json
// DEFINE: %{choices} = %python %S/Inputs/backend_choices.py %t.json --forced
// RUN: %tailor-cc %{flags} -DLIBRARY -fPIC -shared %s -o %t.so
// RUN: %{choices} | FileCheck %s --check-prefix=IPRA
// RUN: llvm-objdump -d --disassemble-symbols=around_leaf %t.so | FileCheck %s
// RUN: %clang -O2 %s %t.so -o %t && %t
// IPRA: <ipra>

// The thunks for indirect calls would never be generated.
// RUN: %tailor-cc %{flags} -DLIBRARY -fPIC -shared -mretpoline %s -o %t.so && %t
// RUN: %{choices} | FileCheck %s --check-prefix=NONE
// NONE-NOT: <{{ipra|outliner}}>
// NONE: end

// The user's own IPRA must leave our frame pointers intact.
// RUN: %tailor-cc %{flags} -DLIBRARY -fPIC -shared -fvisibility=protected -DREAL=double -Wl,-mllvm,-enable-ipra %s -o %t.so && %t
// RUN: %{choices} | FileCheck %s --check-prefix=NONE

#ifdef LIBRARY

#ifndef REAL
#define REAL long double
#endif
#define APART __attribute__((noinline))

APART static long leaf(long value)
{
    return value * value + 1;
}

// CHECK-LABEL: <around_leaf>:
// CHECK-NOT: %{{rbx|r1[2-5]}}
// CHECK: retq
APART long around_leaf(long a, long b, long c)
{
    return leaf(a) * b + c;
}

APART long replaced(long value)
{
    return value + 2;
}

APART long around_replaced(long a, long b, long c)
{
    return replaced(a) * b + c;
}

APART static REAL extended(REAL value)
{
    return value * value;
}

APART long around_extended(long a, long b)
{
    REAL kept = a + 0.5;
    return extended(b) * 2 * kept;
}

APART static long crowded(volatile long *in)
{
    long a = in[0], b = in[1], c = in[2], d = in[3], e = in[0], f = in[1], g = in[2], h = in[3];
    long i = in[0], j = in[1], k = in[2], l = in[3], m = in[0], n = in[1], o = in[2];
    in[0] = o, in[0] = n, in[0] = m, in[0] = l, in[0] = k, in[0] = j, in[0] = i, in[0] = h;
    in[0] = g, in[0] = f, in[0] = e, in[0] = d, in[0] = c, in[0] = b;
    return a;
}

APART long around_crowded(long (*then)(long), long a)
{
    volatile long values[4] = {a, a + 1, a + 2, a + 3};
    long first = crowded(values);
    return then(first + values[0]) + values[3];
}

#else

long around_leaf(long a, long b, long c);
long around_replaced(long a, long b, long c);
long around_extended(long a, long b);
long around_crowded(long (*then)(long), long a);

long replaced(long value)
{
    __asm__ volatile("xorl %%esi, %%esi; xorl %%edx, %%edx; xorl %%ecx, %%ecx"
                     :
                     :
                     : "rsi", "rdx", "rcx");
    return value + 2;
}

int main(void)
{
    return around_leaf(2, 3, 4) != 19 || around_replaced(2, 3, 4) != 16 ||
           around_extended(1, 3) != 27 || around_crowded(replaced, 10) != 36;
}

#endif
