// Programs that link, or fit their stack, only as LLVM inlines them still do.
//
// RUN: %{fresh} && %clang -Oz %s %{record} && %tailor-cc -Oz %s %{run}
#include "mix.h"

volatile int registers[8];

// It has no external definition.
inline void put(int which, int value)
{
    switch (which) {
    case 0:
        registers[0] = value;
        break;
    case 1:
        registers[1] = value + 1, registers[2] = value * 3, registers[7] = value / 7;
        break;
    case 2:
        registers[3] = value ^ 5, registers[4] = value - 2, registers[1] = value * value;
        break;
    default:
        registers[5] = value << 2, registers[6] = value | 9, registers[0] = value % 11;
    }
}

void odd_register(void) __attribute__((error("the register must be even")));

static inline int pin(int value, int number)
{
    __asm__("/* %c1 */" : "+r"(value) : "i"(number));
    return value;
}

// Each pair is identical, and each member compiles only inside its one caller.
#define TWIN(name, first_step)                                                                     \
    static inline void name(int number, int value)                                                 \
    {                                                                                              \
        first_step;                                                                                \
        printf("%d\n", number + value);                                                            \
        printf("%d\n", number * value);                                                            \
        printf("%d\n", number - value);                                                            \
    }
TWIN(pinned_a, value = pin(value, number))
TWIN(pinned_b, value = pin(value, number))
TWIN(checked_a, if (number & 1) odd_register())
TWIN(checked_b, if (number & 1) odd_register())

static long total;

NOINLINE void sink(long *cell)
{
    total += *OPAQUE(cell);
}

static void note(long value)
{
    sink(&value);
}

// With the local of `note` in its frame, it could not become a loop.
NOINLINE void walk(long left)
{
    if (!left)
        return;
    note(left);
    walk(left - 1);
}

int main(void)
{
    int value = (int)seed;
    put(0, value), put(0, value + 1), put(0, value + 2);
    put(0, value + 3), put(0, value + 4), put(0, value + 5);
    pinned_a(1, value);
    pinned_b(2, value);
    checked_a(0, value);
    checked_b(4, value);
    note(value);
    note(value + 1);
    walk(OPAQUE(10000000));
    SHOW(total + registers[0]);
}
