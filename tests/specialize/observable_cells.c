// A stored value is followed to the loads of its own object only, and not without end.
//
// RUN: %{fresh} && %{training} %s && ./trainer > expected
// RUN: %{final} %s -ftailor-force && ./program | diff expected -
// RUN: %{specializations} | FileCheck %s
// CHECK-DAG: observable call stores_factor: 10@100%;
// CHECK-DAG: specialized call stores_elsewhere: 10@100%;
// CHECK-DAG: observable call stores_far_and_wide: 10@100%;
#include "mix.h"

typedef struct {
    unsigned visits;
    unsigned factor;
} Cell;

NOINLINE void visit(Cell *cell)
{
    cell->visits++;
}

NOINLINE double multiplies_and_adds(const Cell *cell)
{
    return cell->factor * 0.1 - 1.0;
}

NOINLINE unsigned stores_factor(Cell *cell, unsigned x, unsigned n)
{
    cell->factor = n;
    return x / n;
}

NOINLINE unsigned stores_elsewhere(Cell *cell, unsigned x, unsigned n)
{
    cell->factor = n;
    return x / n;
}

NOINLINE unsigned stores_far_and_wide(unsigned char *place, unsigned x, unsigned n)
{
    *place = (unsigned char)n;
    return x / n;
}

#define FOUR(at) (bytes[at] + bytes[(at) + 1] + bytes[(at) + 2] + bytes[(at) + 3])
#define SIXTEEN(at) (FOUR(at) + FOUR((at) + 4) + FOUR((at) + 8) + FOUR((at) + 12))
#define SIXTY_FOUR(at) (SIXTEEN(at) + SIXTEEN((at) + 16) + SIXTEEN((at) + 32) + SIXTEEN((at) + 48))

// Each of its addresses may lie at any distance from the stored byte.
NOINLINE unsigned slides(unsigned char *bytes, unsigned x, unsigned n, int depth)
{
    if (depth)
        return slides(bytes + 1, x, n, depth - 1) * 3 + SIXTY_FOUR(0) + SIXTY_FOUR(64) +
               SIXTY_FOUR(128);
    return stores_far_and_wide(bytes, x, n);
}

int main(void)
{
    static volatile unsigned ten = 10;
    static unsigned char bytes[256];
    Cell read = {0};
    Cell unread = {0};
    for (unsigned i = 100; i < 400; i++) {
        unsigned sum = stores_factor(&read, i, ten) + stores_elsewhere(&unread, i, ten);
        visit(&read);
        visit(&unread);
        printf("%u %a %u\n", sum + unread.factor, multiplies_and_adds(&read),
               slides(bytes, i, ten, (int)i % 2));
    }
}
