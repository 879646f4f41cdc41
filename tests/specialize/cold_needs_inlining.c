// A cold caller still inlines the hot functions that it cannot link without.
//
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{training} %s && ./trainer > expected
// RUN: %{final} %s && ./program | diff expected -
#include <stdio.h>
#include <stdlib.h>

void variable_mask(void) __attribute__((error("the mask must be a constant")));

// It has no external definition.
inline int draw(int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += rand() & 3;
    return sum;
}

static inline int draw_masked(int mask, int count)
{
    if (!__builtin_constant_p(mask))
        variable_mask();
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += rand() & mask;
    return sum;
}

int main(int argc, char **argv)
{
    (void)argv;
    printf("%d\n", draw(argc * 200000));
    printf("%d\n", draw_masked(3, argc * 200000));
    printf("%d\n", draw_masked(7, argc * 200000));
}
