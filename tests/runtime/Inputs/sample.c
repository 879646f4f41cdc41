/* The program that wrote version-1.raw. */
#include "watched.h"

int main(void)
{
    static void (*volatile target)(unsigned long) = one;
    for (unsigned long i = 0; i < hide(30); i++) {
        three(i % 3 ? 1 : 2, hide(7), hide(9));
        target(i);
    }
}
