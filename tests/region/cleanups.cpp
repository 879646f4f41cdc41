// A statement is shared together with the cleanups of its temporaries. Whichever call throws, the
// same destructors run in the same order and the same handler gets the exception.
//
// RUN: %{fresh} && %clangxx %s %{record}
// RUN: %tailor-cxx -Oz -c %s && %tailor-cxx cleanups.o -Wl,--save-temps %{run} && %{expect}
// RUN: llvm-dis < program.0.5.precodegen.bc | FileCheck %s
// RUN: %tailor-cxx cleanups.o -ftailor-force %{run}
// RUN: %tailor-cxx -Os -g %s -ftailor-force -ftailor-effort=3 %{run}
//
// EXPECT: rewritten region plain guarded caught caught_all places>=12
//
// The temporaries have moved, and the shared function runs their destructors.
// CHECK: define internal {{.*}}.region.{{.*}} personality
// CHECK: alloca %struct.Name
// CHECK: resume
#include "mix.h"

static int countdown;

struct Late {
    int at;
};
struct Early {
    int at;
};

static NOINLINE void step(const char *what, int value)
{
    printf("%s %d\n", what, value);
    if (--countdown)
        return;
    if (value % 2)
        throw Late{value};
    throw Early{value};
}

struct Name {
    const int *own;
    int value;
    NOINLINE Name(int x) : own(&value), value(x)
    {
        step("make", x);
    }
    NOINLINE ~Name()
    {
        printf("drop %d\n", *own);
    }
};

static NOINLINE void compare(const Name &a, const Name &b, const Name &c)
{
    step("compare", *a.own + *b.own * *c.own);
}

#define ASSERT(n) compare(Name(n), Name(7), Name(8))
#define THRICE(n)                                                                                  \
    ASSERT(n);                                                                                     \
    ASSERT((n) + 1);                                                                               \
    ASSERT((n) + 3)

extern "C" {

// With variable arguments, which `used` preserves, these cannot be merged whole.
#define WHOLE NOINLINE __attribute__((used))

WHOLE void plain(...)
{
    THRICE(10);
    putchar('.');
    ASSERT(19);
}

NOINLINE void guarded()
{
    Name outer(20);
    THRICE(21);
    Name inner(25);
    THRICE(26);
}

WHOLE int caught(...)
{
    for (int turn = 0; turn < 2; turn++) {
        try {
            Name outer(30);
            THRICE(31);
        } catch (const Late &late) {
            printf("late %d\n", late.at);
            countdown = turn ? 0 : 5;
        }
    }
    return countdown;
}

WHOLE double caught_all(double scale, ...) noexcept
{
    try {
        THRICE(40);
    } catch (...) {
        return scale / 3;
    }
    return scale * 5;
}
}

int main()
{
    for (int limit = 1; limit < 90; limit++) {
        countdown = limit;
        try {
            plain();
            guarded();
            SHOW(caught());
            SHOW(caught_all(limit * 9));
        } catch (const Late &late) {
            SHOW(late.at);
        } catch (const Early &early) {
            SHOW(early.at);
        }
    }
}
