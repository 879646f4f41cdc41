/* The subjects as a library. Each calls a hook in another file, which the host may replace. */
#include "mix.h"

u64 hook(u64 h);

#define HAZARD(h) h = hook(h)
#define OWN_MAIN
#include "subjects.h"
