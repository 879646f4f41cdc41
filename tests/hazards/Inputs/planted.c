/* The subjects, each with a bug of the kind that the macro given names. It happens only if armed. */
#include "mix.h"

#if defined ADDRESS
#define HAZARD(h)                                                                                  \
    do {                                                                                           \
        u64 cells[2] = {h, ~h};                                                                    \
        h += OPAQUE(&cells[0])[1 + armed] & 0xff;                                                  \
    } while (0)

#elif defined UNDEFINED
#define HAZARD(h) h += (u64)(0x7fffffff + armed)

#elif defined MEMORY
#define HAZARD(h)                                                                                  \
    do {                                                                                           \
        u64 cells[2];                                                                              \
        cells[0] = h;                                                                              \
        if (OPAQUE(&cells[0])[armed] & 1)                                                          \
            seed = 12345;                                                                          \
    } while (0)

#elif defined THREAD
#include <pthread.h>

static u64 cells[2];
static int written;

static void *write_cell(void *unused)
{
    cells[1] = 1;
    __atomic_store_n(&written, 1, __ATOMIC_RELAXED);
    return unused;
}

/* A relaxed flag orders nothing, so the race is certain. */
__attribute__((constructor)) static void start_writer(void)
{
    pthread_t writer;
    CHECK(pthread_create(&writer, NULL, write_cell, NULL) == 0 && pthread_detach(writer) == 0);
    while (!__atomic_load_n(&written, __ATOMIC_RELAXED))
        sched_yield();
}

#define HAZARD(h) h += cells[armed]

#elif defined SAFE_STACK
/* An array whose address escapes must not lie beside the return addresses. */
static NOINLINE u64 check_stack(u64 *cells)
{
    CHECK((void *)cells >= __builtin___get_unsafe_stack_bottom() &&
          (void *)cells < __builtin___get_unsafe_stack_top());
    return *cells >> 3;
}

#define HAZARD(h)                                                                                  \
    do {                                                                                           \
        u64 cells[2] = {h, ~h};                                                                    \
        h += check_stack(OPAQUE(&cells[0]));                                                       \
    } while (0)

#elif defined CALL
#include "member.h"

/* Their code is the same, so only their types tell them apart. */
static MEMBER(right_type, 1)

    static NOINLINE long wrong_type(long signed_h)
{
    u64 h = (u64)signed_h;
    STIR(h);
    h += 1;
    STIR(h);
    return (long)h;
}

typedef u64 (*Target)(u64);
static Target volatile targets[] = {right_type, (Target)wrong_type};

#define HAZARD(h) h += targets[armed](h)
#endif

#include "subjects.h"
