/* One program, and a macro for each edit to it. */
#include <stdio.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

#ifdef RENAME
#define mix blend
#define scan sweep
#endif
#ifndef BOUND
#define BOUND 40
#endif
#ifndef ARGUMENT
#define ARGUMENT 50
#endif

static volatile unsigned cell = 1;
static char *volatile text = "text";

NOINLINE static unsigned mix(unsigned count)
{
    unsigned sum = 0;
    for (unsigned i = 0; i < count; i++) {
        sum = sum * 31 + cell;
#ifdef INNER_LOOP
        for (unsigned j = 0; j < cell; j++)
            sum ^= cell + j;
#endif
    }
    return sum;
}

NOINLINE static unsigned relay(void)
{
    return mix(cell) + 1;
}

#ifdef EXTRACT
NOINLINE static unsigned extracted(unsigned sum)
{
    for (unsigned i = 0; i < cell; i++)
        sum = sum * 7 + cell;
    return sum;
}
#endif

NOINLINE static unsigned scan(void)
{
    unsigned sum = 0;
#ifndef CALL_IN_LOOP
    sum += relay();
#endif
#ifndef LIBRARY_CALL_IN_LOOP
    sum += strlen(text);
#endif
    for (unsigned i = 0; i < cell; i++) {
#ifdef CALL_IN_LOOP
        sum += relay();
#endif
#ifdef LIBRARY_CALL_IN_LOOP
        sum += strlen(text);
#endif
        sum = sum * 5 + cell;
    }
#ifdef EXTRACT
    sum = extracted(sum);
#else
    for (unsigned i = 0; i < cell; i++)
        sum = sum * 7 + cell;
#endif
    return sum;
}

NOINLINE static void fixed(void)
{
    for (unsigned i = 0; i < BOUND; i++)
        cell = cell * 3 % 5;
}

NOINLINE static void bounded(unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        cell = cell * 2 % 7;
}

NOINLINE static void setup(void)
{
    bounded(ARGUMENT);
}

NOINLINE static void complain(void)
{
#ifdef COLD_LOOP
    for (unsigned i = 0; i < cell; i++)
#endif
        puts(text);
}

int main(int argc, char **argv)
{
    (void)argv;
    if (__builtin_expect(argc > 9, 0))
        complain();
    setup();
    fixed();
    for (int i = 0; i < argc; i++)
        cell = scan();
}
