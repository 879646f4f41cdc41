/* Why a function was left as it is. */
#ifndef TAILOR_MERGE_REASON_H
#define TAILOR_MERGE_REASON_H

#include <stdint.h>

typedef enum {
    REASON_NONE,
    /* The function itself rules merging out. */
    REASON_EXCLUDED,
    REASON_OPTNONE,
    REASON_VARARGS,
    REASON_MUSTTAIL,
    REASON_RETURNS_TWICE,
    REASON_COMPUTED_GOTO,
    REASON_RETURN_ADDRESS,
    REASON_COROUTINE,
    REASON_CALLING_CONVENTION,
    REASON_DYNAMIC_STACK,
    REASON_COMDAT,
    REASON_ATTRIBUTE,
    REASON_METADATA,
    REASON_INSTRUCTION,
    /* A similar function exists, but the two cannot or should not share a body. */
    REASON_DIFFERENT_SECTION,
    REASON_DIFFERENT_SETTINGS,
    REASON_TAIL_RECURSION,
    REASON_SPEED,
    REASON_NO_SAVING,
    REASON_FRAME_GROWTH,
    REASON_EFFORT,
    REASON_UNMEASURABLE,
    REASON_INVALID_IR,
} Reason;

/* The last thing that kept a function from being merged. */
typedef struct {
    Reason reason;
    uint64_t bytes_before; /* of the whole group; 0 if it was not measured */
    uint64_t bytes_after;
} Miss;

/* The stable name that reports and remarks use. */
const char *reason_name(Reason reason);
const char *reason_sentence(Reason reason);

#endif
