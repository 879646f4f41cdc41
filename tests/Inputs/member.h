/* A function that differs from its siblings in one constant. */
#ifndef MEMBER_H
#define MEMBER_H

#include "mix.h"

#define MEMBER(name, k)                                                                            \
    NOINLINE u64 name(u64 h)                                                                       \
    {                                                                                              \
        STIR(h);                                                                                   \
        h += k;                                                                                    \
        STIR(h);                                                                                   \
        return h;                                                                                  \
    }

#endif
