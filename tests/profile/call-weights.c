// lld gets only the 1,024 heaviest calls of a function, for it orders them in quadratic time.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %tailor-cc -O2 -c %s -o hub.o
// RUN: %tailor-cc -O2 -ftailor-generate=training hub.o -o trainer && ./trainer > expected
// RUN: %tailor-cc -O2 -ftailor-use=training -ftailor-no-merge hub.o -Wl,--lto-obj-path=native.o
// RUN: ./a.out | diff - expected
// RUN: llvm-readobj --cg-profile native.o > edges
// RUN: grep 'To: hub ' edges | count 1024
// RUN: FileCheck %s < edges
// CHECK: From: heavy
// CHECK-NEXT: To: hub
#include <stdio.h>

static volatile unsigned total;

__attribute__((noinline)) void hub(unsigned amount)
{
    total = total * 31 + amount;
}

#define CALLER(n)                                                                                  \
    __attribute__((noinline)) static void caller##n(void)                                          \
    {                                                                                              \
        hub(n);                                                                                    \
    }
#define ADDRESS(n) caller##n,
#define FOUR(each, n) each(n##0) each(n##1) each(n##2) each(n##3)
#define SIXTEEN(each, n) FOUR(each, n##0) FOUR(each, n##1) FOUR(each, n##2) FOUR(each, n##3)
#define SIXTY_FOUR(each, n)                                                                        \
    SIXTEEN(each, n##0) SIXTEEN(each, n##1) SIXTEEN(each, n##2) SIXTEEN(each, n##3)
#define QUARTER(each, n)                                                                           \
    SIXTY_FOUR(each, n##0) SIXTY_FOUR(each, n##1) SIXTY_FOUR(each, n##2) SIXTY_FOUR(each, n##3)
#define ALL(each) QUARTER(each, 1) QUARTER(each, 2) QUARTER(each, 3) QUARTER(each, 4) FOUR(each, 5)

ALL(CALLER)

__attribute__((noinline)) void heavy(void)
{
    hub(total);
}

int main(void)
{
    static void (*volatile const CALLERS[])(void) = {ALL(ADDRESS) heavy, heavy};
    for (int round = 0; round < 10; round++)
        for (size_t i = 0; i < sizeof CALLERS / sizeof *CALLERS; i++)
            CALLERS[i]();
    printf("%u\n", total);
    return 0;
}
