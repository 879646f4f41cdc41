// What borders.ll calls, and what calls it.
#include "mix.h"

#include <climits>

static const int *kept;

extern "C" {
void unwinding(int);
void escaping(int);
char restarting(int, long long);
int promising(int, int);

int next(int x)
{
    return x + 1;
}

int risk(int x)
{
    if (x % 3 == 0)
        throw x;
    return x;
}

void show(int x)
{
    printf("%d\n", x);
}

void keep(int *slot, int x)
{
    slot[0] = slot[3] = x;
    kept = slot;
}

// Overwrites any frame that has been left.
void show_kept()
{
    volatile int litter[64];
    for (volatile int &cell : litter)
        cell = -1;
    show(kept[0] + kept[3]);
}

void scribble(int *slot)
{
    *slot = 77;
}
}

int main()
{
    for (int x = 0; x < 6; x++) {
        try {
            unwinding(x);
        } catch (int thrown) {
            SHOW(thrown);
        }
    }
    escaping(100);
    restarting(41, 0);
    promising(1, INT_MAX);
}
